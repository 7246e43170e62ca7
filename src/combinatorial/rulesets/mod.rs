//! The rulesets.

pub use super::impartial::engine::Rules;
use super::impartial::engine::{Graph, Position};

impl Rules {
    /// The position with this name, where positions have names.
    pub fn position_named(&self, name: &str) -> Option<Position> {
        matches!(self, Rules::Graph(_)).then(|| Graph::vertex(name))
    }
}

macro_rules! constructor {
    ($name:ident($($argument:ident: $type:ty)?) = $rules:expr) => {
        pub mod $name {
            use super::Rules;

            pub fn rules($($argument: $type)?) -> std::sync::Arc<Rules> {
                $rules.into()
            }
        }
    };
}

constructor!(nim() = Rules::Nim);
constructor!(bash(most: crate::num::Int) = Rules::Bash { most });
constructor!(subtraction(takes: Vec<crate::num::Int>) = Rules::Subtraction(takes));
constructor!(wythoff() = Rules::Wythoff);
constructor!(fibonacci(limit: Option<crate::num::Int>) = Rules::Fibonacci { limit });
constructor!(graph(graph: super::Graph) = Rules::Graph(graph));
