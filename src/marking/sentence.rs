//! Whole sentences with named blanks, in which numbers stay maths.

use crate::algebra::Real;
use crate::document::{Inline, Line, typed};
use crate::num::Rational;

/// Like `format!` with named arguments, but gives a [`Line`]: `sentence!("{name} gets {gain}.", name, gain = a - b)`.
macro_rules! sentence {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        use $crate::marking::Phrase as _;
        // Has the compiler match the blanks with the names.
        let _ = format_args!(concat!($template) $(, $name = "")*);
        let parts = [$((stringify!($name), $crate::marking::sentence!(@value $name $($value)?).to_line())),*];
        $crate::marking::fill($template, &parts)
    }};
}
pub(crate) use sentence;

/// What can fill a blank.
pub trait Phrase {
    fn to_line(&self) -> Line;
}

macro_rules! phrases {
    ($convert:expr => $($kind:ty),*) => {
        $(impl Phrase for $kind {
            fn to_line(&self) -> Line {
                $convert(self).into()
            }
        })*
    };
}

phrases!(ToString::to_string => str, usize);
phrases!(Clone::clone => Line, Inline);
phrases!(typed => Real, Rational);

/// The work of [`sentence!`].
pub fn fill(template: &str, parts: &[(&str, Line)]) -> Line {
    let mut line = Line::default();
    for (place, piece) in template.split(['{', '}']).enumerate() {
        if place % 2 == 1 {
            let (_, part) = parts.iter().find(|(name, _)| *name == piece).expect("a blank holds only a name");
            line.push(part.clone());
        } else if !piece.is_empty() {
            line.push(piece);
        }
    }
    line
}

#[test]
fn numbers_become_maths_and_names_stay_text() {
    let name = "{gain} $";
    let line = sentence!("{name} gets {gain}.", name, gain = crate::num::ratio(1, 2));
    assert_eq!(line, crate::document::prose!["{gain} $", " gets ", typed("1/2"), "."]);
}
