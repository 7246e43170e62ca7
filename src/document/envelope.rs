//! The fields that open every result in JSON.

use std::io::{self, Write};

use serde::Serialize;

/// The kind of game, and whether the question was fully answered.
#[derive(Debug, Serialize)]
pub struct Envelope {
    kind: &'static str,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Envelope {
    /// The result is complete unless there is a `gap`, which says why not.
    pub fn new(kind: &'static str, gap: Option<String>) -> Envelope {
        Envelope { kind, complete: gap.is_none(), reason: gap }
    }

    /// For a result whose own fields say what is missing.
    pub fn without_reason(kind: &'static str, complete: bool) -> Envelope {
        Envelope { kind, complete, reason: None }
    }

    /// Writes one object: the envelope's fields, then those of `body`, which is a struct or a map.
    pub fn write(&self, out: &mut dyn Write, body: &impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Object<'a, B> {
            #[serde(flatten)]
            envelope: &'a Envelope,
            #[serde(flatten)]
            body: B,
        }
        super::write_json(out, &Object { envelope: self, body })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reason_comes_before_the_body() {
        let mut out = Vec::new();
        Envelope::new("finite", Some("too slow".into())).write(&mut out, &serde_json::json!({"a": 1})).unwrap();
        let expected =
            "{\n  \"kind\": \"finite\",\n  \"complete\": false,\n  \"reason\": \"too slow\",\n  \"a\": 1\n}\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
