//! A sheet as its keys and answers. One that is not TOML is read line by line, so that a slip costs one claim.

use itertools::Itertools;

use super::scan::{enclosed, marks, part, split, split_once, surplus, through, trimmed};
use super::value::{self, unquoted};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::Text;
use crate::input::toml::{self, Data, Item, Table};

/// The most lines of a sheet that is not TOML.
const MAX_LINES: usize = 2_000;

/// The keys that are about the sheet itself, and whose values are plain text.
pub const HEADER_KEYS: [&str; 7] = ["student", "title", "description", "format", "id", "email", "name"];

/// The names that are expected on a sheet.
#[derive(Debug, Default)]
pub struct Vocabulary<'a> {
    pub problems: Vec<&'a str>,
    pub claims: Vec<&'a str>,
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// The header that it stands below.
    pub section: Option<Text>,
    pub key: Text,
    pub value: Result<Item>,
}

#[derive(Debug, Clone, Default)]
pub struct Contents {
    pub entries: Vec<Entry>,
    /// The lines that belong to no key.
    pub strays: Vec<Error>,
}

/// The place of a name, which may be in another letter case or spacing if only one fits.
pub fn pick(written: &str, names: &[&str]) -> Option<usize> {
    let loose = |name: &str| name.to_lowercase().replace(['_', ' ', '-'], "");
    let wanted = loose(written);
    let alike = || names.iter().positions(|name| loose(name) == wanted).exactly_one().ok();
    names.iter().position(|&name| name == written).or_else(alike)
}

impl Vocabulary<'_> {
    pub fn problem(&self, written: &str) -> Option<usize> {
        let unprefixed = || pick(written.to_lowercase().strip_prefix("problem ")?, &self.problems);
        let is_header_key = HEADER_KEYS.contains(&written) && !self.problems.contains(&written);
        pick(written, &self.problems).or_else(unprefixed).filter(|_| !is_header_key)
    }

    fn is_key(&self, written: &str) -> bool {
        pick(written, &self.claims).or_else(|| pick(written, &HEADER_KEYS)).is_some()
    }

    pub fn read(&self, source: &Span) -> Result<Contents> {
        let root = match toml::parse(source) {
            Ok(root) => root,
            Err(error) if source.text().lines().count() > MAX_LINES => {
                return Err(Error::limit(format!("a sheet of over {MAX_LINES} lines must be TOML")).with_help(error));
            }
            Err(_) => return Ok(Lines::new(self, source).read()),
        };
        crate::input::check_format(&root)?;
        let mut entries = Vec::new();
        for (key, item) in root.entries() {
            let entry =
                |section, (key, item): (&Text, &Item)| Entry { section, key: key.clone(), value: Ok(item.clone()) };
            match item.as_table().ok().filter(|_| self.problem(key.as_str()).is_some()) {
                Some(table) => entries.extend(table.entries().iter().map(|(k, v)| entry(Some(key.clone()), (k, v)))),
                None => entries.push(entry(None, (key, item))),
            }
        }
        Ok(Contents { entries, strays: Vec::new() })
    }

    /// The keys behind a `#` whose dots have been filled in, each with the header above it.
    pub fn commented(&self, source: &Span) -> Vec<(Option<Text>, Text)> {
        let mut section = None;
        let mut found = Vec::new();
        for line in lines(source).take(MAX_LINES) {
            let line = trimmed(&line);
            let text = line.text();
            if !text.starts_with('#') {
                section = self.header(&line).map_or(section, |header| header.section);
                continue;
            }
            let rest = part(&line, text.len() - text.trim_start_matches('#').len()..text.len());
            if let Some((key, answer)) = split_once(&rest, &["="])
                && !answer.text().is_empty()
                && !answer.text().contains("...")
            {
                found.push((section.clone(), unquoted(&key)));
            }
        }
        found
    }

    /// `[problem]`, `[[problem.claim]]`, `[claim]`, or a problem's name alone on its line.
    fn header(&self, line: &Span) -> Option<Header> {
        let bare = part(line, 0..line.text().trim_end_matches([':', '.']).len());
        let Some((['[', ']'], inner)) = enclosed(&bare) else {
            let section = Some(Text::verbatim(bare.clone()));
            return self.problem(bare.text()).map(|_| Header { section, claim: None, repeats: false });
        };
        let doubled = enclosed(&inner).map(|(_, name)| name);
        let repeats = doubled.is_some();
        let (section, name) = self.path(&doubled.unwrap_or(inner));
        if section.is_some() || self.problem(name.as_str()).is_none() && pick(name.as_str(), &self.claims).is_some() {
            return Some(Header { section, claim: Some(name), repeats });
        }
        // A list on a line of its own is no header.
        let is_name = name.as_str().starts_with(char::is_alphabetic) && !name.as_str().contains(',') && !repeats;
        let is_unknown = is_name && !self.problems.is_empty() && name.as_str().len() > 1;
        (is_unknown || self.problem(name.as_str()).is_some()).then_some(Header {
            section: Some(name),
            claim: None,
            repeats,
        })
    }

    /// A key, with the problem before it if it is `problem.claim`.
    fn path(&self, span: &Span) -> (Option<Text>, Text) {
        match &split(span, &["."])[..] {
            [first, .., before, last] | [first @ before, last] if self.is_key(unquoted(last).as_str()) => {
                (Some(unquoted(&through(first, before))), unquoted(last))
            }
            _ => (None, unquoted(span)),
        }
    }
}

struct Header {
    section: Option<Text>,
    /// The claim whose fields follow.
    claim: Option<Text>,
    repeats: bool,
}

fn lines(source: &Span) -> impl Iterator<Item = Span> {
    let mut start = source.range.start;
    source.text().split_inclusive('\n').map(move |line| {
        start += line.len();
        source.with_range(start - line.len()..start)
    })
}

struct Lines<'a> {
    vocabulary: &'a Vocabulary<'a>,
    /// Without comments, blank lines and white space at either end.
    lines: Vec<Span>,
    /// For each line, how many more brackets it opens than it closes.
    surpluses: Vec<isize>,
}

impl<'a> Lines<'a> {
    fn new(vocabulary: &'a Vocabulary<'a>, source: &Span) -> Lines<'a> {
        let mut text = String::new();
        for line in source.text().split_inclusive('\n') {
            let code = line.trim_end_matches('\n');
            let end = marks(code).iter().find(|mark| mark.character == '#').map_or(code.len(), |mark| mark.at);
            text += &code[..end];
            text += &line[code.len()..];
        }
        let source = Span::whole(&source.source.name, text);
        let lines: Vec<Span> =
            lines(&source).map(|line| trimmed(&line)).filter(|line| !line.range.is_empty()).collect();
        let surpluses = lines.iter().map(|line| surplus(&marks(line.text()))).collect();
        Lines { vocabulary, lines, surpluses }
    }

    fn read(&self) -> Contents {
        let mut contents = Contents::default();
        let mut section = None;
        let mut next = 0;
        while let Some(line) = self.lines.get(next) {
            if let Some(header) = self.vocabulary.header(line) {
                next += 1;
                let Some(key) = header.claim else {
                    section = header.section;
                    continue;
                };
                section = header.section.or(section);
                let value = self.fields(&mut next, line);
                add_table(&mut contents.entries, Entry { section: section.clone(), key, value }, header.repeats);
            } else if let Some((name, start)) = key_of(line) {
                let (own_section, key) = self.vocabulary.path(&name);
                let is_text = pick(key.as_str(), &HEADER_KEYS).is_some();
                let answer = self.answer(&mut next, start, is_text);
                let text = || Item { data: Data::String(unquoted(&answer)), span: answer.clone() };
                let value = if is_text { Ok(text()) } else { value::read(&answer) };
                contents.entries.push(Entry { section: own_section.or(section.clone()), key, value });
            } else {
                next += 1;
                contents.strays.push(Error::input("this line is not of the form `claim = answer`").at(line));
            }
        }
        contents
    }

    /// The table whose fields stand one to a line below a header.
    fn fields(&self, next: &mut usize, header: &Span) -> Result<Item> {
        let mut fields = Vec::new();
        while let Some(line) = self.lines.get(*next).filter(|line| self.vocabulary.header(line).is_none()) {
            let Some((key, start)) = key_of(line) else { break };
            let last = self.last_in_brackets(*next);
            fields.push(value::read(&self.value(start, last)).map(|item| (unquoted(&key), item)));
            *next = last + 1;
        }
        let table = Table::new(header.clone(), fields.into_iter().collect::<Result<_>>()?);
        Ok(Item { span: header.clone(), data: Data::Table(table) })
    }

    /// The answer that begins at `start` on the next line, and may go on below it.
    fn answer(&self, next: &mut usize, start: usize, is_text: bool) -> Span {
        let first = *next;
        let is_block = self.value(start, first).range.is_empty();
        let mut last = first;
        if !is_text {
            last = self.last_in_brackets(first);
            while self.goes_on(last, is_block) {
                last = self.last_in_brackets(last + 1);
            }
        }
        *next = last + 1;
        self.value(start, last)
    }

    fn value(&self, start: usize, last: usize) -> Span {
        trimmed(&self.lines[last].with_range(start..self.lines[last].range.end))
    }

    /// The line that closes this one's brackets, or if none does, the last before something new begins.
    fn last_in_brackets(&self, first: usize) -> usize {
        let mut open = 0;
        let mut has_braces = false;
        let mut before_key = None;
        for place in first..self.lines.len() {
            let line = &self.lines[place];
            if place > first && self.starts_anew(line) {
                // The field of a table may have the name of a claim.
                if !has_braces || self.vocabulary.header(line).is_some() {
                    return before_key.unwrap_or(place - 1);
                }
                before_key.get_or_insert(place - 1);
            }
            has_braces |= line.text().contains('{');
            open += self.surpluses[place];
            if open <= 0 {
                return place;
            }
        }
        before_key.unwrap_or(self.lines.len() - 1)
    }

    fn starts_anew(&self, line: &Span) -> bool {
        let is_known = |(name, _): (Span, usize)| self.vocabulary.is_key(self.vocabulary.path(&name).1.as_str());
        self.vocabulary.header(line).is_some() || key_of(line).is_some_and(is_known)
    }

    /// Whether the line after `last` is more of the same answer, and no new claim or remark.
    fn goes_on(&self, last: usize, is_block: bool) -> bool {
        let Some(next) = self.lines.get(last + 1).filter(|next| !self.starts_anew(next)) else { return false };
        let text = self.lines[last].text();
        let is_unfinished =
            text.ends_with([',', ';', '+', '=', ':']) || text.ends_with(" and") || text.ends_with(" or");
        let is_word = |name: &Span| name.range.len() > 3 && name.text().chars().all(|c| c.is_alphabetic() || c == '_');
        let is_equation = key_of(next).is_some_and(|(name, _)| !is_word(&name) && name.range.len() < 12);
        let is_case = split_once(next, &["if", "otherwise", "->", "→"]).is_some();
        // The rows of a table of cases, as the program prints it.
        let is_row = |line: &str| line.contains("  ") && line.contains(['<', '>', '=']);
        let is_item = ["- ", "• ", "1. ", "2. ", "3. ", "4. ", "1) ", "2) ", "3) ", "4) "]
            .iter()
            .any(|mark| next.text().starts_with(mark));
        is_unfinished
            || is_item && (is_block || text.contains("1. "))
            || is_row(text) && is_row(next.text()) && !key_of(next).is_some_and(|(name, _)| is_word(&name))
            || is_equation
            || next.text().starts_with(['(', '[', '{'])
            || is_case && (is_block || text.contains(" if "))
    }
}

/// What stands before the `=` or `:` of a line, and where in the source the answer begins.
fn key_of(line: &Span) -> Option<(Span, usize)> {
    let text = line.text();
    let line = part(line, text.len() - text.trim_start_matches(['-', '*', '•']).len()..text.len());
    let (key, answer) = split_once(&line, &["==", ":=", "=", ":"])?;
    (!key.range.is_empty()).then_some((key, answer.range.start))
}

/// Tables with doubled brackets and the same name make one array, as in TOML.
fn add_table(entries: &mut Vec<Entry>, entry: Entry, repeats: bool) {
    let name = |entry: &Entry| (entry.section.as_ref().map(|it| it.as_str().to_owned()), entry.key.as_str().to_owned());
    if !repeats {
        return entries.push(entry);
    }
    let earlier = entries.pop_if(|last| name(last) == name(&entry));
    let value = entry.value.clone().and_then(|table| {
        let mut items =
            earlier.map(|earlier| earlier.value).transpose()?.map_or(Vec::new(), |it| it.one_or_many().to_vec());
        let span = table.span.clone();
        items.push(table);
        Ok(Item { span, data: Data::Array(items) })
    });
    entries.push(Entry { value, ..entry });
}
