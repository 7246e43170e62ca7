//! The built-in functions.

use std::ops::RangeInclusive;

use num_integer::Integer;
use num_traits::Signed;

use super::arithmetic::{expected, known, whole};
use super::lists::list;
use super::machine::Machine;
use super::syntax::Operator;
use super::{Type, Value, boards};
use crate::algebra::{Real, Relation};
use crate::diagnostic::{Error, Result, Span};
use crate::num::{self, Int};
use crate::sort::Sort;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Min,
    Max,
    Sum,
    Product,
    Mean,
    Xor,
    Gcd,
    All,
    Any,
    Sorted,
    Len,
    Count,
    Abs,
    Floor,
    Ceil,
    Sqrt,
    Isqrt,
    IsPrime,
    Divisors,
    Split,
    Root,
    ArgMax,
    ArgMin,
    Join,
    Reversed,
    Put,
    Without,
    Chars,
    Board,
    Regions,
    Attached,
    BitAnd,
    BitOr,
    Log,
    Exp,
    Measure,
    /// `split` of a comprehension, which leaves a piece for each item.
    Spread,
    /// The sum of a list whose last item counts as often as the second argument says.
    SumWithCopies,
}

pub const BUILTINS: [(&str, Builtin); 37] = [
    ("min", Builtin::Min),
    ("max", Builtin::Max),
    ("sum", Builtin::Sum),
    ("product", Builtin::Product),
    ("mean", Builtin::Mean),
    ("xor", Builtin::Xor),
    ("gcd", Builtin::Gcd),
    ("all", Builtin::All),
    ("any", Builtin::Any),
    ("sorted", Builtin::Sorted),
    ("len", Builtin::Len),
    ("count", Builtin::Count),
    ("abs", Builtin::Abs),
    ("floor", Builtin::Floor),
    ("ceil", Builtin::Ceil),
    ("sqrt", Builtin::Sqrt),
    ("isqrt", Builtin::Isqrt),
    ("is_prime", Builtin::IsPrime),
    ("divisors", Builtin::Divisors),
    ("split", Builtin::Split),
    ("root", Builtin::Root),
    ("argmax", Builtin::ArgMax),
    ("argmin", Builtin::ArgMin),
    ("join", Builtin::Join),
    ("reversed", Builtin::Reversed),
    ("put", Builtin::Put),
    ("without", Builtin::Without),
    ("chars", Builtin::Chars),
    ("board", Builtin::Board),
    ("regions", Builtin::Regions),
    ("attached", Builtin::Attached),
    ("bitand", Builtin::BitAnd),
    ("bitor", Builtin::BitOr),
    ("log", Builtin::Log),
    ("ln", Builtin::Log),
    ("exp", Builtin::Exp),
    ("measure", Builtin::Measure),
];

/// `is_prime` and `divisors` work by trial division, up to this number.
const MAX_FACTORED: i64 = 100_000_000_000_000;

impl Builtin {
    pub fn named(name: &str) -> Option<Builtin> {
        BUILTINS.iter().find(|builtin| builtin.0 == name).map(|builtin| builtin.1)
    }

    /// Whether it takes either one list or several arguments, in any order.
    pub fn is_aggregate(self) -> bool {
        use Builtin::{All, Any, BitAnd, BitOr, Gcd, Max, Mean, Min, Product, Sorted, Sum, Xor};
        matches!(self, Min | Max | Sum | Product | Mean | Xor | BitAnd | BitOr | Gcd | All | Any | Sorted)
    }

    pub fn result(self) -> Type {
        use Builtin::{All, Any, ArgMax, ArgMin, Attached, Board, Chars, Divisors, IsPrime, Join, Put, Regions};
        use Builtin::{Reversed, Sorted, Split, Without};
        match self {
            All | Any | IsPrime => Type::Condition,
            ArgMax | ArgMin | Attached | Board | Chars | Divisors | Join | Put | Regions | Reversed | Sorted
            | Split | Without => Type::Other,
            _ => Type::Number,
        }
    }

    pub fn arity(self) -> RangeInclusive<usize> {
        match self {
            Builtin::Split => 0..=usize::MAX,
            Builtin::Count | Builtin::Attached => 2..=2,
            Builtin::Measure => 4..=4,
            Builtin::Put => 3..=usize::MAX,
            Builtin::Without => 2..=usize::MAX,
            Builtin::Join | Builtin::ArgMax | Builtin::ArgMin => 1..=usize::MAX,
            Builtin::Root => 3..=3,
            _ if self.is_aggregate() => 1..=usize::MAX,
            _ => 1..=1,
        }
    }
}

/// The steps that trial division of `n` takes, or `None` if `n` is too large for it.
pub fn trial_divisions(n: i64) -> Option<u64> {
    (n <= MAX_FACTORED).then(|| n.max(0).isqrt() as u64 / 4)
}

pub fn is_prime(n: i64) -> bool {
    n == 2 || n > 2 && n % 2 == 1 && (3..=n.isqrt()).step_by(2).all(|d| n % d != 0)
}

pub fn divisors(n: i64) -> Vec<i64> {
    let small: Vec<i64> = (1..=n.max(0).isqrt()).filter(|d| n % d == 0).collect();
    let large = small.iter().rev().filter(|&&d| d * d != n).map(|d| n / d);
    small.iter().copied().chain(large).collect()
}

impl Machine<'_> {
    /// The number of arguments is within the function's arity.
    pub fn call(&mut self, function: Builtin, arguments: Vec<Value>, span: &Span) -> Result<Value> {
        if function == Builtin::Split {
            return self.split(arguments, span);
        }
        let first = &arguments[0];
        Ok(match function {
            Builtin::Len => Value::Int(list(first, span)?.len() as i64),
            Builtin::Count => {
                let items = list(first, span)?;
                self.state.meter.tick(items.len() as u64)?;
                let mut count = 0;
                for item in items {
                    count += i64::from(self.compare(item, Relation::Eq, &arguments[1], span)?);
                }
                Value::Int(count)
            }
            Builtin::Abs if self.compare(first, Relation::Ge, &Value::Int(0), span)? => first.clone(),
            Builtin::Abs => self.combine(Operator::Subtract, &Value::Int(0), first, span)?,
            Builtin::Floor => known(first, span)?.floor().into(),
            Builtin::Ceil => (-(-&known(first, span)?).floor()).into(),
            Builtin::Sqrt => self.sqrt(first, span)?,
            Builtin::Isqrt => match known(first, span)?.floor() {
                n if n.is_negative() => return Err(expected("a number that is not negative", first, span)),
                n => self.charge_bits(num::bit_length(&n)).map(|()| num::isqrt(&n))?.into(),
            },
            Builtin::IsPrime => is_prime(self.factorable(first, span)?).into(),
            Builtin::Divisors => {
                Value::List(divisors(self.factorable(first, span)?).into_iter().map(Value::Int).collect())
            }
            Builtin::Root => self.root(&arguments, span)?,
            Builtin::Log => self.log(first, span)?,
            Builtin::Exp => self.exp(first, span)?,
            Builtin::Spread => self.split(list(first, span)?.to_vec(), span)?,
            Builtin::SumWithCopies => self.sum_with_copies(list(first, span)?, &arguments[1], span)?,
            Builtin::ArgMax => self.extreme_places(&arguments, Relation::Gt, span)?,
            Builtin::ArgMin => self.extreme_places(&arguments, Relation::Lt, span)?,
            Builtin::Join => self.join(&arguments, span)?,
            Builtin::Put => self.put(first, &arguments[1..], span)?,
            Builtin::Without => self.without(first, &arguments[1..], span)?,
            Builtin::Reversed => self.sealed(list(first, span)?.iter().rev().cloned().collect(), span)?,
            Builtin::Chars => {
                let letters = boards::label(first, span)?.chars();
                self.sealed(letters.map(|letter| Value::Label(letter.to_string().into())).collect(), span)?
            }
            Builtin::Board => {
                let picture = boards::label(first, span)?;
                self.state.meter.tick(8 * picture.len() as u64)?;
                boards::cell_list(&boards::free_cells(picture)?)
            }
            Builtin::Regions => {
                self.state.meter.tick(4 * first.size() as u64)?;
                let regions = boards::regions(first, span)?;
                self.state.boards.iter_mut().for_each(|boards| boards.push((first.clone(), regions.clone())));
                regions
            }
            Builtin::Attached => {
                self.state.meter.tick(4 * first.size() as u64)?;
                boards::attached(first, &arguments[1], span)?
            }
            _ => match &arguments[..] {
                [Value::List(items)] => self.aggregate(function, items, span)?,
                items => self.aggregate(function, items, span)?,
            },
        })
    }

    fn sealed(&mut self, items: Vec<Value>, span: &Span) -> Result<Value> {
        self.seal(items, span).map(Value::List)
    }

    fn sum_with_copies(&mut self, items: &[Value], copies: &Value, span: &Span) -> Result<Value> {
        let Some((last, rest)) = items.split_last() else { return Ok(Value::Int(0)) };
        let repeated = self.combine(Operator::Multiply, last, copies, span)?;
        rest.iter().try_fold(repeated, |total, item| self.combine(Operator::Add, &total, item, span))
    }

    fn aggregate(&mut self, function: Builtin, items: &[Value], span: &Span) -> Result<Value> {
        self.state.meter.tick(items.len() as u64)?;
        if items.is_empty() && matches!(function, Builtin::Min | Builtin::Max | Builtin::Mean) {
            return Err(Error::input("the list is empty, so this has no value").at(span));
        }
        let mut fold = |operator, start| {
            items.iter().try_fold(Value::Int(start), |total, item| self.combine(operator, &total, item, span))
        };
        match function {
            Builtin::Sum => fold(Operator::Add, 0),
            Builtin::Product => fold(Operator::Multiply, 1),
            Builtin::Mean => {
                let total = fold(Operator::Add, 0)?;
                self.combine(Operator::Divide, &total, &Value::Int(items.len() as i64), span)
            }
            Builtin::Xor | Builtin::BitAnd | Builtin::BitOr | Builtin::Gcd => {
                let start = if function == Builtin::BitAnd { Int::NEG_ONE } else { Int::ZERO };
                let total = items.iter().try_fold(start, |total, item| {
                    let n = whole(item, span)?;
                    self.charge_bits(num::bit_length(&n))?;
                    Ok(match function {
                        Builtin::Xor => total ^ n,
                        Builtin::BitAnd => total & n,
                        Builtin::BitOr => total | n,
                        _ => Integer::gcd(&total, &n),
                    })
                });
                total.map(Value::from)
            }
            Builtin::All | Builtin::Any => {
                let ends_on = function == Builtin::Any;
                for item in items {
                    if self.truth(item, span)? == ends_on {
                        return Ok(ends_on.into());
                    }
                }
                Ok((!ends_on).into())
            }
            Builtin::Sorted => self.sorted(items, span),
            _ => {
                let better = if function == Builtin::Min { Relation::Lt } else { Relation::Gt };
                let mut best = &items[0];
                for item in &items[1..] {
                    if self.compare(item, better, best, span)? {
                        best = item;
                    }
                }
                Ok(best.clone())
            }
        }
    }

    fn sorted(&mut self, items: &[Value], span: &Span) -> Result<Value> {
        let mut sorted = items.to_vec();
        if !items.iter().any(Value::has_unknowns) {
            self.state.meter.tick(8 * items.len() as u64)?;
            sorted.order();
            return Ok(Value::List(sorted.into()));
        }
        // An insertion sort, since every comparison is a question for the oracle and may fail.
        for next in 1..sorted.len() {
            let mut at = next;
            while at > 0 && self.compare(&sorted[at], Relation::Lt, &sorted[at - 1], span)? {
                sorted.swap(at, at - 1);
                at -= 1;
            }
        }
        Ok(Value::List(sorted.into()))
    }

    fn split(&mut self, parts: Vec<Value>, span: &Span) -> Result<Value> {
        let flat = |part: Value| if let Value::Split(inner) = part { inner.to_vec() } else { vec![part] };
        let nested = parts.iter().any(|part| matches!(part, Value::Split(_)));
        let parts = if nested { parts.into_iter().flat_map(flat).collect() } else { parts };
        self.seal(parts, span).map(Value::Split)
    }

    fn factorable(&mut self, value: &Value, span: &Span) -> Result<i64> {
        let n = i64::try_from(whole(value, span)?.max(Int::ZERO)).unwrap_or(i64::MAX);
        let steps = trial_divisions(n)
            .ok_or_else(|| Error::limit("this number is past the limit of 10^14 for factoring").at(span))?;
        self.state.meter.tick(steps).map(|()| n)
    }

    /// The arguments are a polynomial in one unknown, and bounds on its root.
    fn root(&mut self, arguments: &[Value], span: &Span) -> Result<Value> {
        let malformed = || Error::input("write `root(POLYNOMIAL in t, LOW, HIGH)` with rational bounds").at(span);
        let function = arguments[0].to_ratfn().ok_or_else(malformed)?;
        let (poly, &[var]) = (function.as_poly().ok_or_else(malformed)?, &function.variables()[..]) else {
            return Err(malformed());
        };
        self.charge_irrational(poly.total_degree(), poly.bits() / 4, span)?;
        let coefficients: Vec<_> = poly.coefficients_in(var).iter().map(|c| c.constant_term()).collect();
        let (low, high) = arguments[1].to_rational().zip(arguments[2].to_rational()).ok_or_else(malformed)?;
        let root = self.irrational_work(span, &|budget| Real::root_within(&coefficients, &low, &high, budget))?;
        root.map(Value::from)
            .ok_or_else(|| Error::input("there must be exactly one root between these bounds").at(span))
    }
}
