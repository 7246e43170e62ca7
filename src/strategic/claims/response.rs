//! Best responses as a sheet gives them: in tables of fields, or as functions and lists are written on paper.

use itertools::Itertools;

use super::cast::PROBABILITIES;

use super::conditions::{by_cases, condition_text, resolve_otherwise, table_row, when};
use super::{Cast, Profile};
use crate::diagnostic::{Error, Result, Span};
use crate::formula::{Formula, Scope, Text, Type};
use crate::input::toml::{Data, Item, Table};
use crate::marking::{paper, read_player};

/// What is said to be best for one player, counting from 0.
#[derive(Debug)]
pub struct Response {
    pub player: usize,
    pub form: Form,
}

#[derive(Debug)]
pub enum Form {
    /// The best action, or a list of them, in terms of the others' actions.
    Function(Text),
    /// A condition on all the actions that holds just when the player's is best.
    Graph(Text),
    /// The same for the probabilities `p` and `q` of a 2 x 2 game.
    MixedGraph(Text),
    /// The best actions against one profile of the others.
    Against { others: Profile, actions: Item, when: Option<Text> },
}

const KEYS: [&str; 6] = ["player", "against", "actions", "when", "formula", "region"];

impl Response {
    /// `asked` is the player meant where the answer names none.
    pub fn read_all(item: &Item, cast: &Cast, asked: Option<usize>) -> Result<Vec<Response>> {
        let reader = Reader { cast, asked };
        let mut responses = reader.responses(item)?;
        if responses.is_empty() {
            return Err(Error::input("this lists no best response").at(&item.span));
        }
        // `otherwise` answers to the conditions given against the same profile.
        let conditions = responses.iter_mut().filter_map(|Response { player, form }| match form {
            Form::Against { others, when, .. } => {
                Some(((*player, others.entries.iter().map(paper::to_toml).join(",")), when))
            }
            _ => None,
        });
        conditions.into_group_map().into_values().for_each(resolve_otherwise);
        Ok(responses)
    }

    /// Whether it answers whatever the others do.
    pub fn is_general(&self) -> bool {
        !matches!(self.form, Form::Against { .. })
    }
}

/// Compiles a [`Form::Function`], and says whether it is instead a condition on the player's `own` variable.
pub fn response_formula(scope: &Scope, text: &Text, own: &str) -> Result<(Formula, bool)> {
    let formula = scope.on_paper().compile(text)?;
    let mut words = words(text.as_str()).map(|word| word.trim_start_matches(char::is_numeric));
    let names_own = words.any(|word| word == "me" || super::cast::bare(word) == super::cast::bare(own));
    match (formula.type_of(), names_own) {
        (Type::Condition, false) => Err(Error::input("expected an action, found a condition").at(text.span())),
        (Type::Number, true) => Err(Error::input(format!("a formula for {own} cannot use {own} itself"))
            .at(text.span())
            .with_help("to give a condition instead, write `region = \"...\"`")),
        (_, is_graph) => Ok((formula, is_graph)),
    }
}

/// The names and numbers in a formula. Every other piece between single quotes is a label.
fn words(formula: &str) -> impl Iterator<Item = &str> {
    formula.split('\'').step_by(2).flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    cast: &'a Cast,
    asked: Option<usize>,
}

impl Reader<'_> {
    fn responses(self, item: &Item) -> Result<Vec<Response>> {
        let has_fields = |item: &Item| item.as_table().is_ok_and(|it| KEYS.iter().any(|key| it.get(key).is_some()));
        // Quoted answers, and repeated lines of a sheet, are each an answer of their own.
        let is_apart = |item: &Item| item.span.text() != paper::source(item).text() || has_fields(item);
        match &item.data {
            Data::Table(table) if has_fields(item) => Ok(vec![self.fields(table)?]),
            Data::Array(items) if item.span.text().is_empty() || items.iter().all(is_apart) => {
                items.iter().map(|item| self.responses(item)).flatten_ok().collect()
            }
            Data::Array(items) if items.iter().any(has_fields) => {
                items.iter().map(|item| self.fields(item.as_table()?)).collect()
            }
            _ => self.on_paper(&paper::source(item)),
        }
    }

    fn fields(self, table: &Table) -> Result<Response> {
        let player = match (table.get("player"), self.asked) {
            (None, Some(asked)) => asked,
            _ => read_player(table.require("player")?, &self.cast.players())?,
        };
        let form = if let Some(formula) = table.get("formula") {
            table.allow_only(&["player", "formula"])?;
            self.function(player, &paper::source(formula))?
        } else if let Some(condition) = table.get("region") {
            table.allow_only(&["player", "region"])?;
            self.graph(condition_text(condition)?)
        } else {
            table.allow_only(&KEYS)?;
            let others = Profile::read_others(table.require("against")?, self.cast, player)?;
            Form::Against { others, actions: table.require("actions")?.clone(), when: when(table)? }
        };
        Ok(Response { player, form })
    }

    /// Reads `q1 = 4 - q2/2`, `BR1(L) = T, BR1(R) = B`, `L -> T` and the like.
    fn on_paper(self, span: &Span) -> Result<Vec<Response>> {
        let span = paper::enclosed(span).filter(|(pair, _)| pair[0] != '(').map_or(span.clone(), |(_, inner)| inner);
        let signed = self.signed(&span);
        let rest = signed.as_ref().map_or(&span, |(_, rest)| rest);
        let rows = paper::split(rest, &["\n"]);
        if let Some(player) = signed.as_ref().map(|(player, _)| *player).or(self.asked)
            && rows.len() > 1
            && rows.iter().all(|row| table_row(row).is_some())
        {
            return Ok(vec![Response { player, form: self.function(player, rest)? }]);
        }
        // A piece without a head of its own goes on with the one before, as in `BR(6) = 5, 6`.
        let mut groups: Vec<(Head, Span)> = Vec::new();
        let pieces = paper::split(&span, &[",", ";", "\n"]).into_iter().flat_map(|piece| {
            let clauses = paper::split(&piece, &["and"]);
            let are_apart = clauses.len() > 1 && clauses.iter().all(|clause| self.head(clause).0.against.is_some());
            if are_apart { clauses } else { vec![piece] }
        });
        for piece in &Vec::from_iter(pieces.filter(|piece| !piece.text().is_empty())) {
            let (head, body) = self.head(piece);
            match groups.last_mut() {
                Some((last, all)) if head.against.is_none() && head.player.is_none_or(|it| last.player == Some(it)) => {
                    *all = paper::through(all, piece);
                }
                earlier => {
                    let player = head.player.or(earlier.and_then(|(last, _)| last.player));
                    groups.push((Head { player, ..head }, body));
                }
            }
        }
        let response = |(head, body): (Head, Span)| {
            let player = head.player.or(self.asked).ok_or_else(|| {
                let error = Error::input("this does not say whose best response it is").at(&body);
                error.with_help("start it with BR1 = or BR1(...) = for player 1")
            })?;
            let Some(against) = head.against else {
                return Ok(Response { player, form: self.function(player, &body)? });
            };
            let others = Profile::read_others(&paper::read(&against)?, self.cast, player)?;
            Ok(Response { player, form: Form::Against { others, actions: action_set(&body)?, when: None } })
        };
        groups.into_iter().map(response).collect()
    }

    /// The player in `Firm 1: ...`, and the rest.
    fn signed(self, piece: &Span) -> Option<(usize, Span)> {
        let (name, rest) = paper::split_once(piece, &[":"])?;
        Some((self.cast.player(name.text()).or_else(|| self.cast.by_custom(name.text()))?, rest))
    }

    /// What a piece says about whose response it is and to what, and the rest of the piece.
    fn head(self, piece: &Span) -> (Head, Span) {
        let Some((player, rest)) = self.signed(piece) else { return self.unsigned_head(piece) };
        let (head, body) = self.unsigned_head(&rest);
        (Head { player: Some(player), ..head }, body)
    }

    /// The same for a piece that does not open with a player's name.
    fn unsigned_head(self, piece: &Span) -> (Head, Span) {
        let headless = (Head::default(), piece.clone());
        if let Some((before, body)) = paper::split_once(piece, &["->", "→", "=>", ":"]) {
            if paper::split_once(&before, &["if", "when", "otherwise", "else"]).is_some() {
                return headless;
            }
            let against = paper::split_once(&before, &["against", "to", "vs"]).filter(|(it, _)| it.text().is_empty());
            return (Head { player: None, against: Some(against.map_or(before, |(_, rest)| rest)) }, body);
        }
        let Some((left, body)) = paper::split_once(piece, &["="]) else { return headless };
        let opening = left.text().find('(').unwrap_or(left.range.len());
        let name = left.text()[..opening].trim();
        let arguments = paper::enclosed(&paper::part(&left, opening..left.range.len())).map(|(_, inner)| inner);
        if let Some(player) = self.cast.by_probability(name) {
            return (Head { player: Some(player), against: None }, piece.clone());
        }
        let owner = self.cast.by_variable(name);
        let stem = super::cast::bare(name).to_lowercase();
        let is_response = matches!(stem.trim_end_matches(|c: char| c.is_ascii_digit()), "br" | "b" | "r");
        if owner.is_none() && !is_response || arguments.is_none() && opening < left.range.len() {
            return headless;
        }
        let is_variable =
            |it: &Span| self.cast.by_variable(it.text()).or(self.cast.by_probability(it.text())).is_some();
        let against = arguments.filter(|list| !paper::split(list, &[","]).iter().all(is_variable));
        let player = owner.or_else(|| self.cast.by_subscript(name));
        // `q1 = 0 or q1 = 4` is a condition, of which the head is a part.
        let is_condition = owner.is_some() && against.is_none() && paper::split_once(&body, &["or"]).is_some();
        (Head { player, against }, if is_condition { piece.clone() } else { body })
    }

    /// A formula, which may be given by cases.
    fn function(self, player: usize, span: &Span) -> Result<Form> {
        let Some(cases) = by_cases(span) else {
            let text = Text::verbatim(self.without_working(player, span));
            return Ok(if self.uses_probabilities(span.text()) {
                Form::MixedGraph(text)
            } else {
                Form::Function(text)
            });
        };
        let (answers, mut conditions): (Vec<Span>, Vec<Option<Text>>) =
            cases.into_iter().map(|(answer, condition)| (answer, Some(condition))).unzip();
        resolve_otherwise(conditions.iter_mut().collect());
        let is_mixed = self.uses_probabilities(span.text());
        let own = if is_mixed { PROBABILITIES[player] } else { &self.cast.variables[player] };
        let piece = |answer: &Span| match self.cast.label(player, answer.text().trim_end_matches([',', ' '])) {
            Some(action) if is_mixed => Piece::Value((1 - action).to_string()),
            _ => Piece::read(answer, own),
        };
        let pieces: Vec<Piece> = answers.iter().map(piece).collect();
        let cases = || pieces.iter().zip(conditions.iter().flatten().map(Text::as_str));
        if is_mixed || pieces.iter().any(|piece| matches!(piece, Piece::Set(_))) {
            let mut clauses = cases().map(|(piece, condition)| match piece {
                Piece::Value(value) => format!("({condition}) and {own} = ({value})"),
                Piece::Set(set) => format!("({condition}) and ({set})"),
            });
            return Ok(self.graph(Text::rewritten(clauses.join(" or "), span.clone())));
        }
        // Where two cases hold, both actions are claimed.
        let mut lists = cases().map(|(piece, condition)| {
            let (Piece::Value(value) | Piece::Set(value)) = piece;
            format!("(if {condition} then [{value}] else [])")
        });
        Ok(Form::Function(Text::rewritten(format!("join({}, [])", lists.join(", ")), span.clone())))
    }

    /// The end of `BR1(q2) = (8 - q2)/2 = 4 - q2/2`. An equation in the player's own action stays whole.
    fn without_working(self, player: usize, span: &Span) -> Span {
        let is_own = |word: &str| {
            let word = word.trim_start_matches(char::is_numeric);
            word == "me" || self.cast.by_variable(word).or(self.cast.by_probability(word)) == Some(player)
        };
        let is_quoted = span.source.text[..span.range.start].ends_with(['"', '\'']);
        let is_logic = paper::split_once(span, &["if", "and", "or", "not", "<", ">", "≤", "≥"]).is_some();
        let last =
            paper::split(span, &["="]).pop().filter(|_| !is_quoted && !is_logic && !words(span.text()).any(is_own));
        last.unwrap_or_else(|| span.clone())
    }

    fn graph(self, condition: Text) -> Form {
        if self.uses_probabilities(condition.as_str()) { Form::MixedGraph(condition) } else { Form::Graph(condition) }
    }

    fn uses_probabilities(self, formula: &str) -> bool {
        self.cast.has_p_and_q
            && words(formula).any(|word| PROBABILITIES.contains(&word.trim_start_matches(char::is_numeric)))
    }
}

/// Whose response follows, and to what.
#[derive(Default)]
struct Head {
    player: Option<usize>,
    against: Option<Span>,
}

/// What is best in one case.
enum Piece {
    Value(String),
    /// A condition on the player's own action.
    Set(String),
}

impl Piece {
    fn read(answer: &Span, own: &str) -> Piece {
        let answer = paper::part(answer, 0..answer.text().trim_end_matches([',', ' ']).len());
        let is_own = |side: &Span| super::cast::bare(side.text()) == super::cast::bare(own);
        let named = paper::split_once(&answer, &["=", "in", "∈"]).filter(|(left, _)| is_own(left));
        let value = named.map_or(answer.clone(), |(_, right)| right);
        let first_word = value.text().split(' ').next().unwrap_or_default().to_lowercase();
        if matches!(value.text().to_lowercase().as_str(), "none" | "∅" | "{}" | "empty" | "does not exist") {
            return Piece::Set("0 = 1".into());
        }
        if matches!(first_word.as_str(), "any" | "anything" | "all" | "indifferent") && value.range.len() < 200 {
            let rest = paper::part(&value, first_word.len()..value.range.len());
            if let Some((_, range)) = paper::split_once(&rest, &["with", "from"]).filter(|(name, _)| is_own(name)) {
                let ends = paper::split_once(&range, &["to"]);
                let between = |(low, high): (Span, Span)| format!("({}) <= {own} <= ({})", low.text(), high.text());
                return Piece::Set(ends.map_or(range.text().into(), between));
            }
            let is_whole = rest.text().is_empty() || is_own(&rest);
            return if is_whole { Piece::Set("0 = 0".into()) } else { Piece::read(&rest, own) };
        }
        if let Some((brackets, inner)) = paper::enclosed(&value) {
            let ends = paper::split(&inner, &[","]);
            if brackets[0] == '{' {
                return Piece::Set(ends.iter().map(|end| format!("{own} = ({})", end.text())).join(" or "));
            }
            if let [low, high] = &ends[..] {
                let [from, to] = brackets.map(|bracket| if "[]".contains(bracket) { "<=" } else { "<" });
                let above = format!("({}) {from} {own}", low.text());
                let is_unbounded = matches!(high.text(), "inf" | "∞");
                return Piece::Set(if is_unbounded { above } else { format!("{above} {to} ({})", high.text()) });
            }
        }
        match paper::split_once(&value, &["<", ">", "≤", "≥", "=", "≠"]) {
            Some(_) => Piece::Set(answer.text().into()),
            None => Piece::Value(value.text().into()),
        }
    }
}

/// Actions parted by commas, `and` or `or`.
fn action_set(span: &Span) -> Result<Item> {
    match &paper::split(span, &[",", "and", "or"])[..] {
        [only] => paper::read(only),
        several => {
            let given = several.iter().filter(|action| !action.text().is_empty());
            Ok(Item { span: span.clone(), data: Data::Array(given.map(paper::read).collect::<Result<_>>()?) })
        }
    }
}
