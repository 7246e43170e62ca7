//! JSON and CSV, the formats that programs read.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::num;

/// Writes `value` as JSON, with a line for each field and for each entry of a field's list.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Outline::default()))?;
    writeln!(out)?;
    out.flush()
}

/// Serializes what the function's iterator yields as a list, without collecting it first.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub fn strings(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// Text that is JSON already, which `write_json` copies as it is.
pub struct Verbatim<'a>(pub &'a [u8]);

impl Serialize for Verbatim<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// Breaks lines in the outer two levels only, so that each equilibrium or row is one line.
#[derive(Default)]
struct Outline {
    depth: usize,
    empty: bool,
}

impl Outline {
    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        self.empty = true;
        out.write_all(bracket)
    }

    fn entry<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.empty = false;
        out.write_all(match (self.depth, first) {
            (1, true) => b"\n  ",
            (1, false) => b",\n  ",
            (2, true) => b"\n    ",
            (2, false) => b",\n    ",
            (_, true) => b"",
            (_, false) => b", ",
        })
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        if !self.empty && self.depth <= 2 {
            out.write_all(if self.depth == 1 { b"\n" } else { b"\n  " })?;
        }
        self.depth -= 1;
        self.empty = false;
        out.write_all(bracket)
    }
}

impl Formatter for Outline {
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, verbatim: &[u8]) -> io::Result<()> {
        out.write_all(verbatim)
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.entry(out, first)
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.entry(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }
}

/// A CSV writer whose fields a spreadsheet never runs as formulas.
pub struct Csv<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// The number of fields in the first row.
    width: Option<usize>,
}

impl<'a> Csv<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Csv { writer: csv::WriterBuilder::new().flexible(true).from_writer(out), width: None }
    }

    /// A row shorter than the first, such as a closing note, is filled up with empty fields.
    pub fn row(&mut self, fields: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        let mut count = 0;
        for field in fields {
            self.writer.write_field(defused(field.as_ref()).as_bytes()).map_err(io_error)?;
            count += 1;
        }
        let missing = self.width.get_or_insert(count).saturating_sub(count);
        self.writer.write_record(std::iter::repeat_n("", missing)).map_err(io_error)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Keeps the error's kind, so that a closed pipe is still recognised.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// A leading apostrophe makes a spreadsheet take the field as text. Signed numbers need none.
fn defused(field: &str) -> Cow<'_, str> {
    let field = super::printable(field);
    if field.trim_start().starts_with(['=', '+', '-', '@']) && num::parse_literal(&field).is_err() {
        return format!("'{field}").into();
    }
    field
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreadsheet_formulas_stay_text() {
        let mut out = Vec::new();
        let mut csv = Csv::new(&mut out);
        csv.row(["=1+1", "-2/3", "-1+cmd", " @x", "\t=2", "a,b"]).unwrap();
        csv.finish().unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "'=1+1,-2/3,'-1+cmd,' @x,' =2,\"a,b\"\n");
    }

    #[test]
    fn a_closing_note_keeps_the_table_rectangular() {
        let mut out = Vec::new();
        let mut csv = Csv::new(&mut out);
        csv.row(["a", "b", "c"]).unwrap();
        csv.row(["Incomplete"]).unwrap();
        csv.finish().unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "a,b,c\nIncomplete,,\n");
    }

    #[test]
    fn json_has_a_line_per_entry() {
        let mut out = Vec::new();
        write_json(&mut out, &serde_json::json!({"none": [], "rows": [{"a": [1, 2]}, []]})).unwrap();
        let expected = "{\n  \"none\": [],\n  \"rows\": [\n    {\"a\": [1, 2]},\n    []\n  ]\n}\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
