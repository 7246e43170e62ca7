//! Polynomials, rational functions and real algebraic numbers, all exact.

mod bounds;
mod condition;
mod covering;
mod cylinders;
mod decide;
mod dense;
mod evaluate;
mod factor;
mod field;
mod gcd;
mod groebner;
mod isolate;
mod krylov;
mod leads;
mod modular;
pub mod multilinear;
mod poly;
mod prime_field;
mod print;
mod projection;
mod radicals;
mod ratfn;
mod real;
mod sample;
mod system;
mod zassenhaus;
mod zeros;

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::limits::{Budget, Stop};

pub use bounds::Bounds;
pub use condition::{Condition, Relation};
pub use decide::find_point;
pub use evaluate::all_hold;
pub use poly::{Monomial, Poly, Var};
pub use ratfn::RatFn;
pub use real::Real;
pub use sample::simplest_between;
pub use system::{Family, Solutions, solve};
pub use zassenhaus::subsets;

/// Derives the operators on owned values from those on references.
macro_rules! owned_operators {
    ($type:ty) => {
        $crate::algebra::owned_operators!($type, Add add, Sub sub, Mul mul);
        impl std::ops::Neg for $type {
            type Output = $type;
            fn neg(self) -> $type {
                -&self
            }
        }
    };
    ($type:ty, $($trait:ident $method:ident),*) => {$(
        impl std::ops::$trait for $type {
            type Output = $type;
            fn $method(self, other: $type) -> $type {
                std::ops::$trait::$method(&self, &other)
            }
        }
        impl std::ops::$trait<&$type> for $type {
            type Output = $type;
            fn $method(self, other: &$type) -> $type {
                std::ops::$trait::$method(&self, other)
            }
        }
    )*};
}
use owned_operators;

/// Runs work that has no budget to answer to, such as an operator's. Callers bound the size of the operands.
fn unlimited<T>(work: impl FnOnce(&Budget) -> Result<T, Stop>) -> T {
    static UNLIMITED: LazyLock<Budget> = LazyLock::new(Budget::default);
    work(&UNLIMITED).expect("nothing stops an unlimited budget")
}
