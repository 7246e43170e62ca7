//! From the bytes of a file to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::{Error, Result, Span};
use crate::limits::Limits;

/// Text as a source: without its byte-order mark or a Markdown fence around it, and with every line ended by `\n`.
pub fn source(name: &str, text: &str, limits: &Limits) -> Result<Span> {
    check_size(name, text.len(), limits)?;
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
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

/// Goes by the byte-order mark, then tries UTF-8, then `fallback`. It never guesses a legacy encoding, since short
/// files in one are often valid in another.
pub fn decode(name: &str, bytes: &[u8], fallback: Option<&'static Encoding>, limits: &Limits) -> Result<Span> {
    check_size(name, bytes.len(), limits)?;
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(
            Error::input(format!("{name} is a spreadsheet or an archive, not text")).with_help("save it as CSV")
        );
    }
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => fallback.unwrap_or(UTF_8),
    };
    let (text, malformed) = match str::from_utf8(bytes) {
        // The decoder would first ask the processor what it can do, which is slow in a virtual machine.
        Ok(text) if encoding == UTF_8 => (text.into(), false),
        _ => encoding.decode_without_bom_handling(bytes),
    };
    let whole = source(name, &text, &Limits { file_size: usize::MAX, ..*limits })?;
    if !malformed {
        return Ok(whole);
    }
    let at = whole.text().find('\u{FFFD}').unwrap_or(0);
    Err(Error::input(format!("this is not valid {}", encoding.name()))
        .at(&whole.with_range(at..at + 1))
        .with_program_help(
            "save the file as UTF-8, or name its encoding, as in --encoding gbk or --encoding windows-1252",
        ))
}
