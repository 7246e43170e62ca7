//! From the bytes of a file to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::{Error, Result, Span};
use crate::limits::Limits;

/// Text as a source: without its byte-order mark or a Markdown fence around it, and with every line ended by `\n`.
pub fn source(name: &str, text: &str, limits: &Limits) -> Result<Span> {
    check_size(name, text.len(), limits)?;
    let text = text.trim_start_matches('\u{FEFF}');
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
    // The opening fence's line break stays, so that lines keep their numbers.
    let fenced = text.trim_end().strip_prefix("```").and_then(|rest| rest[rest.find('\n')?..].strip_suffix("```"));
    Ok(Span::whole(name, fenced.map(str::to_owned).unwrap_or(text)))
}

fn check_size(name: &str, bytes: usize, limits: &Limits) -> Result<()> {
    if bytes <= limits.file_size {
        return Ok(());
    }
    Err(Error::past_limit(format!("{name} has too many bytes"), "file-size", limits.file_size))
}

/// A byte-order mark overrides everything. `fallback` is for a file that is neither UTF-8 nor UTF-16.
pub fn decode(name: &str, bytes: &[u8], fallback: Option<&'static Encoding>, limits: &Limits) -> Result<Span> {
    check_size(name, bytes.len(), limits)?;
    let encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => fallback.filter(|_| str::from_utf8(bytes).is_err()).unwrap_or(UTF_8),
    };
    let (text, encoding, malformed) = encoding.decode(bytes);
    let whole = source(name, &text, &Limits { file_size: usize::MAX, ..*limits })?;
    if !malformed {
        return Ok(whole);
    }
    let at = whole.text().find('\u{FFFD}').unwrap_or(0);
    Err(Error::input(format!("this is not valid {}", encoding.name()))
        .at(&whole.with_range(at..at + 1))
        .with_program_help(
            "save the file as UTF-8, or name its encoding, as in --encoding gbk or --encoding windows-1252",
        )
        .with_help("a workbook such as .xlsx is not text; save it as CSV"))
}
