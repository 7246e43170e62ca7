//! Text on its way in from a file, and out to a terminal.

use encoding_rs::Encoding;

use crate::diagnostic::{Error, Result};
use crate::document::{self, Document};
use crate::input;
use crate::limits::Limits;

/// The text of a file, which errors call `name`. A file that is not UTF-8 or UTF-16 needs the label of its `encoding`,
/// such as `"gbk"`.
pub fn decode(name: &str, bytes: &[u8], encoding: Option<&str>, limits: &Limits) -> Result<String> {
    let look_up = |label: &str| {
        Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| Error::input(format!("there is no encoding named `{label}`")))
    };
    Ok(input::decode(name, bytes, encoding.map(look_up).transpose()?, limits)?.text().to_owned())
}

/// A paragraph as text reports have it: 80 columns wide, and without characters that would steer a terminal.
pub fn wrap(text: &str) -> String {
    let mut paragraph = Document::default();
    paragraph.paragraph(text);
    document::plain_text(&paragraph)
}

impl Error {
    /// The error on several lines, with the line at fault and a mark under the spot. `colour` is for a terminal.
    pub fn draw(&self, colour: bool) -> String {
        document::error::draw(self, colour)
    }
}
