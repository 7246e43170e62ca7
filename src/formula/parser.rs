//! The parser, by precedence climbing.
//!
//! ```text
//! formula    = either
//! either     = both {"or" both}
//! both       = negation {"and" negation}
//! negation   = "not" negation | range {comparison range}
//! range      = sum [".." sum ["by" sum]]
//! sum        = product {("+" | "-") product}
//! product    = signed {("*" | "/" | "//" | "%") signed | power}
//! signed     = ("-" | "+") signed | power
//! power      = postfix ["^" signed]
//! postfix    = atom {"[" formula "]" | superscript | "%"}
//! atom       = number | label | name | name "(" items ")" | "(" items ")" | "[" items "]" | "√" atom
//!            | "if" formula "then" formula "else" formula
//! items      = [formula {"," formula} [","]] | formula clause {clause}
//! clause     = "for" pattern {"," pattern} "in" either | "if" either
//! pattern    = name | "(" pattern {"," pattern} ")"
//! ```

use super::Text;
use super::builtin::Builtin;
use super::lexer::{self, Lexeme, Token};
use super::syntax::{Clause, Comparison, Expr, Kind, Operator, Pattern};
use crate::algebra::Relation;
use crate::diagnostic::{Error, Result, Span};
use crate::num;

/// The deepest that brackets, signs and cases may nest.
pub const MAX_NESTING: usize = 100;

/// Parses a formula whose only functions are the built-in ones.
pub fn parse(text: &Text) -> Result<Expr> {
    parse_with(text, &|name| Builtin::named(name).is_some())
}

/// `is_function` tells the call `f(x)` from the product `q(a - q)`.
pub fn parse_with(text: &Text, is_function: &dyn Fn(&str) -> bool) -> Result<Expr> {
    let mut parser = Parser::new(text, is_function)?;
    let whole = parser.formula()?;
    parser.finish(whole)
}

/// Parses what would stand between the brackets of a list. If `may_score` and the word `scoring` occurs, which the
/// result tells, each item becomes a pair of itself and its score.
pub fn parse_items(text: &Text, is_function: &dyn Fn(&str) -> bool, may_score: bool) -> Result<(Expr, bool)> {
    let mut parser = Parser::new(text, is_function)?;
    let is_scoring = |token: &Token| matches!(token, Token::Name(name) if name == "scoring");
    let is_bound = |pair: &[Lexeme]| pair[0].token == Token::Sign("for") && is_scoring(&pair[1].token);
    let may_score = may_score && !parser.lexemes.windows(2).any(is_bound);
    let mut scores = false;
    for lexeme in parser.lexemes.iter_mut().filter(|lexeme| may_score && is_scoring(&lexeme.token)) {
        lexeme.token = Token::Sign("scoring");
        scores = true;
    }
    let items = parser.items(&Token::End, if scores { Parser::scored } else { Parser::formula })?;
    let whole = parser.list(items, 0);
    parser.finish(whole).map(|whole| (whole, scores))
}

struct Parser<'a> {
    text: &'a Text,
    is_function: &'a dyn Fn(&str) -> bool,
    lexemes: Vec<Lexeme>,
    at: usize,
    depth: usize,
}

enum Items {
    Listed(Vec<Expr>),
    Comprehension(Expr),
}

/// Sets `split([x for x in a])`, which is one piece, apart from `split(x for x in a)`.
fn grouped(expr: Expr) -> Expr {
    match expr.kind {
        Kind::Comprehension(..) => Expr { span: expr.span.clone(), kind: Kind::Group(expr.into()) },
        _ => expr,
    }
}

impl<'a> Parser<'a> {
    fn new(text: &'a Text, is_function: &'a dyn Fn(&str) -> bool) -> Result<Self> {
        let lexemes = lexer::tokens(text)?;
        if lexemes.len() == 1 {
            return Err(Error::input("the formula is empty").at(text.span()));
        }
        Ok(Parser { text, is_function, lexemes, at: 0, depth: 0 })
    }

    fn finish(&self, whole: Expr) -> Result<Expr> {
        if *self.peek(0) == Token::End { Ok(whole) } else { Err(self.expected("an operator")) }
    }

    fn peek(&self, ahead: usize) -> &Token {
        self.lexemes.get(self.at + ahead).map_or(&Token::End, |lexeme| &lexeme.token)
    }

    fn sign(&self, ahead: usize) -> &'static str {
        if let Token::Sign(sign) = self.peek(ahead) { sign } else { "" }
    }

    fn eat(&mut self, sign: &str) -> bool {
        let found = self.sign(0) == sign;
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, sign: &str) -> Result<()> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    /// The text of the lexemes from `start` up to `end`.
    fn written(&self, start: usize, end: usize) -> &str {
        &self.text.as_str()[self.lexemes[start].range.start..self.lexemes[end - 1].range.end]
    }

    fn span_from(&self, start: usize) -> Span {
        self.text.span_of(self.lexemes[start].range.start..self.lexemes[self.at.max(start + 1) - 1].range.end)
    }

    fn node(&self, kind: Kind, start: usize) -> Expr {
        Expr { kind, span: self.span_from(start) }
    }

    fn expected(&self, wanted: &str) -> Error {
        let found = match self.peek(0) {
            Token::End => "the end of the formula".to_owned(),
            _ => format!("`{}`", self.written(self.at, self.at + 1)),
        };
        let error = Error::input(format!("expected {wanted}, found {found}")).at(&self.span_from(self.at));
        match (wanted, self.peek(0)) {
            ("`else`", _) | ("`then`", _) | (_, Token::Sign("if" | "else")) => {
                error.with_help("write cases as `if A then B else if C then D else E`")
            }
            ("`)`", Token::Sign("]")) | ("`]`", Token::Sign(")")) => {
                error.with_help("in a formula, write an interval as a condition, such as `0 <= x < 1`")
            }
            (_, Token::Sign("]")) if self.at > 0 && self.written(self.at - 1, self.at) == ".." => {
                error.with_help("a slice needs both its ends, as in `a[2..len(a)]`")
            }
            _ if self.at > 0 && matches!(self.written(self.at - 1, self.at + 1), "<<" | ">>") => {
                error.with_help("write a shift as `n * 2^k` or `n // 2^k`")
            }
            ("an operator", _) if self.at > 0 && self.written(self.at - 1, self.at) == "mod" => {
                error.with_help("write the remainder as `a % b`")
            }
            ("an operator", Token::Sign(",")) => error
                .with_help("a list needs brackets, as in [1, 2, 3], and a decimal needs a point, as in 2.5")
                .with_help("join conditions with `and`, as in `a > 0 and b > 0`"),
            (_, Token::Sign("scoring")) => {
                error.with_help("write a move as `POSITION scoring E`, before any `for` or `if`")
            }
            (_, Token::Sign("for")) => error.with_help("write a comprehension as `[E for x in L]`"),
            _ => error,
        }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        self.deepen()?;
        let inner = parse(self);
        self.depth -= 1;
        inner
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth <= MAX_NESTING {
            return Ok(());
        }
        let message = format!("this formula is nested past the limit of {MAX_NESTING} levels");
        Err(Error::limit(message).at(&self.span_from(self.at)))
    }

    fn formula(&mut self) -> Result<Expr> {
        self.nested(|parser| parser.joined("or", Kind::Or, |parser| parser.joined("and", Kind::And, Self::negation)))
    }

    fn joined(&mut self, word: &str, kind: fn(Vec<Expr>) -> Kind, part: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let start = self.at;
        let first = part(self)?;
        if self.sign(0) != word {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(word) {
            parts.push(part(self)?);
        }
        Ok(self.node(kind(parts), start))
    }

    fn negation(&mut self) -> Result<Expr> {
        let start = self.at;
        if self.eat("not") {
            let inner = self.nested(Self::negation)?;
            return Ok(self.node(Kind::Not(inner.into()), start));
        }
        let first = self.range()?;
        let mut rest = Vec::new();
        while let Some(comparison) = self.comparison() {
            rest.push((comparison, self.range()?));
        }
        Ok(if rest.is_empty() { first } else { self.node(Kind::Compare(first.into(), rest), start) })
    }

    fn comparison(&mut self) -> Option<Comparison> {
        let comparison = match self.sign(0) {
            "<" => Comparison::Is(Relation::Lt),
            "<=" => Comparison::Is(Relation::Le),
            "=" => Comparison::Is(Relation::Eq),
            "!=" => Comparison::Is(Relation::Ne),
            ">=" => Comparison::Is(Relation::Ge),
            ">" => Comparison::Is(Relation::Gt),
            "in" => Comparison::In,
            "not" if self.sign(1) == "in" => Comparison::NotIn,
            _ => return None,
        };
        self.at += 1 + usize::from(comparison == Comparison::NotIn);
        Some(comparison)
    }

    fn range(&mut self) -> Result<Expr> {
        let start = self.at;
        let low = self.sum()?;
        if !self.eat("..") {
            return Ok(low);
        }
        let high = self.sum()?.into();
        let step = if self.eat("by") { Some(self.sum()?.into()) } else { None };
        Ok(self.node(Kind::Range { low: low.into(), high, step }, start))
    }

    fn sum(&mut self) -> Result<Expr> {
        let start = self.at;
        let first = self.product()?;
        let mut rest = Vec::new();
        while let sign @ ("+" | "-") = self.sign(0) {
            self.at += 1;
            rest.push((if sign == "+" { Operator::Add } else { Operator::Subtract }, self.product()?));
        }
        Ok(self.chain(first, rest, start))
    }

    fn chain(&self, first: Expr, rest: Vec<(Operator, Expr)>, start: usize) -> Expr {
        if rest.is_empty() { first } else { self.node(Kind::Chain(first.into(), rest), start) }
    }

    fn product(&mut self) -> Result<Expr> {
        let start = self.at;
        let first = self.signed()?;
        let mut rest = Vec::new();
        let mut divisor = None;
        loop {
            let operator = match self.peek(0) {
                Token::Sign("*") => Operator::Multiply,
                Token::Sign("/") => Operator::Divide,
                Token::Sign("//") => Operator::FloorDivide,
                Token::Sign("%") => Operator::Remainder,
                Token::Name(_) | Token::Sign("(" | "√") => Operator::Juxtapose,
                _ => return Ok(self.chain(first, rest, start)),
            };
            self.at += usize::from(operator != Operator::Juxtapose);
            let factor = self.at;
            rest.push((operator, self.signed()?));
            if let (Operator::Juxtapose, Some(divisor)) = (operator, divisor) {
                return Err(self.ambiguous_quotient(start, divisor, factor));
            }
            divisor = (!matches!(operator, Operator::Multiply | Operator::Juxtapose)).then_some(factor);
        }
    }

    fn ambiguous_quotient(&self, start: usize, divisor: usize, factor: usize) -> Error {
        let top = self.written(start, divisor);
        let bottom = self.written(divisor, factor);
        let last = self.written(factor, self.at);
        Error::input(format!("`{}` is ambiguous", self.written(start, self.at)))
            .at(&self.span_from(start))
            .with_help(format!("write `({top}{bottom}) * {last}` or `{top}({bottom} * {last})`"))
    }

    fn signed(&mut self) -> Result<Expr> {
        let start = self.at;
        if self.eat("+") {
            return self.nested(Self::signed);
        }
        if self.eat("-") {
            let inner = self.nested(Self::signed)?;
            return Ok(self.node(Kind::Negate(inner.into()), start));
        }
        let base = self.postfix()?;
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.node(Kind::Power(base.into(), exponent.into()), start))
    }

    fn postfix(&mut self) -> Result<Expr> {
        let (start, depth) = (self.at, self.depth);
        let mut base = self.atom()?;
        loop {
            let kind = match (self.peek(0).clone(), &base.kind) {
                (Token::Sign("["), _) => {
                    self.at += 1;
                    let index = self.formula()?;
                    self.expect("]")?;
                    Kind::Index(base.into(), index.into())
                }
                (Token::Superscript(exponent), _) => {
                    self.at += 1;
                    Kind::Power(base.into(), self.node(Kind::Number(exponent), self.at - 1).into())
                }
                (Token::Sign("%"), Kind::Number(percent)) if self.is_percent_sign() => {
                    self.at += 1;
                    Kind::Number(percent / num::integer(100))
                }
                _ => break,
            };
            self.deepen()?;
            base = self.node(kind, start);
        }
        self.depth = depth;
        Ok(base)
    }

    /// Whether the `%` ahead closes `50%`, having no operand after it to make it a remainder.
    fn is_percent_sign(&self) -> bool {
        let touches_next = |k: usize| self.lexemes[k].range.end == self.lexemes[k + 1].range.start;
        match self.peek(1) {
            Token::Sign("-" | "+") => touches_next(self.at - 1) && !touches_next(self.at + 1),
            Token::Sign(sign) => !matches!(*sign, "(" | "[" | "√"),
            token => *token == Token::End,
        }
    }

    fn atom(&mut self) -> Result<Expr> {
        let start = self.at;
        let token = self.peek(0).clone();
        self.at += 1;
        let kind = match token {
            Token::Number(value, None) => Kind::Number(value),
            Token::Number(value, Some(rival)) => Kind::Scientific(value, rival),
            Token::Label(label) => Kind::Label(label),
            Token::Name(name) if self.sign(0) == "(" && ((self.is_function)(&name) || self.opens_list()) => {
                self.at += 1;
                match self.enclosed(")")? {
                    Items::Listed(arguments) if name == "split" => {
                        Kind::Call(name, arguments.into_iter().map(grouped).collect())
                    }
                    Items::Listed(arguments) => Kind::Call(name, arguments),
                    Items::Comprehension(argument) => Kind::Call(name, vec![argument]),
                }
            }
            Token::Name(name) => Kind::Name(name),
            Token::Sign("√") => Kind::Call("sqrt".into(), vec![self.nested(Self::atom)?]),
            Token::Sign("if") => self.cases()?,
            Token::Sign("(") => match self.enclosed(")")? {
                Items::Listed(mut items) if items.len() == 1 && self.lexemes[self.at - 2].token != Token::Sign(",") => {
                    Kind::Group(items.remove(0).into())
                }
                items => self.list(items, start).kind,
            },
            Token::Sign("[") => {
                let items = self.enclosed("]")?;
                self.list(items, start).kind
            }
            _ => {
                self.at = start;
                return Err(self.expected("a number, a name or `(`"));
            }
        };
        Ok(self.node(kind, start))
    }

    /// Whether the bracket ahead holds several items, and so cannot be a factor.
    fn opens_list(&self) -> bool {
        let mut depth = 0;
        for ahead in 0..self.lexemes.len() - self.at {
            match self.sign(ahead) {
                "(" | "[" => depth += 1,
                ")" | "]" if depth == 1 => break,
                ")" | "]" => depth -= 1,
                "," | "for" if depth == 1 => return true,
                _ => {}
            }
        }
        false
    }

    fn cases(&mut self) -> Result<Kind> {
        let mut cases = Vec::new();
        loop {
            let condition = self.formula()?;
            self.expect("then")?;
            cases.push((condition, self.formula()?));
            self.expect("else")?;
            if !self.eat("if") {
                return Ok(Kind::Cases(cases, self.formula()?.into()));
            }
        }
    }

    fn list(&self, items: Items, start: usize) -> Expr {
        match items {
            // `[1..3]` means the range, not a list that holds one.
            Items::Listed(mut items) if matches!(items[..], [Expr { kind: Kind::Range { .. }, .. }]) => items.remove(0),
            Items::Listed(items) => self.node(Kind::List(items), start),
            Items::Comprehension(comprehension) => comprehension,
        }
    }

    fn scored(&mut self) -> Result<Expr> {
        let start = self.at;
        let position = self.formula()?;
        let score = if self.eat("scoring") { self.formula()? } else { self.node(Kind::Number(num::integer(0)), start) };
        Ok(self.node(Kind::List(vec![position, score]), start))
    }

    fn enclosed(&mut self, close: &'static str) -> Result<Items> {
        let items = self.items(&Token::Sign(close), Self::formula)?;
        self.expect(close)?;
        Ok(items)
    }

    fn items(&mut self, close: &Token, item: fn(&mut Self) -> Result<Expr>) -> Result<Items> {
        let start = self.at;
        let mut items = Vec::new();
        while self.peek(0) != close {
            let item = item(self)?;
            if items.is_empty() && matches!(self.sign(0), "for" | "if") {
                let clauses = self.clauses()?;
                return Ok(Items::Comprehension(self.node(Kind::Comprehension(item.into(), clauses), start)));
            }
            items.push(item);
            if !self.eat(",") {
                break;
            }
        }
        Ok(Items::Listed(items))
    }

    fn patterns(&mut self) -> Result<Pattern> {
        let mut parts = vec![self.pattern()?];
        while self.eat(",") {
            parts.push(self.pattern()?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Pattern::Tuple(parts) })
    }

    fn pattern(&mut self) -> Result<Pattern> {
        if let Token::Name(name) = self.peek(0).clone() {
            self.at += 1;
            return Ok(Pattern::Name(name));
        }
        let close = match self.sign(0) {
            "(" => ")",
            "[" => "]",
            _ => return Err(self.expected("a name")),
        };
        self.deepen()?;
        self.at += 1;
        let inner = self.patterns()?;
        self.depth -= 1;
        self.expect(close).map(|()| inner)
    }

    fn clauses(&mut self) -> Result<Vec<Clause>> {
        let depth = self.depth;
        let mut clauses = Vec::new();
        while let word @ ("for" | "if") = self.sign(0) {
            self.deepen()?;
            self.at += 1;
            if word == "if" {
                clauses.push(Clause::If(self.formula()?));
                continue;
            }
            let pattern = self.patterns()?;
            self.expect("in")?;
            clauses.push(Clause::For(pattern, self.formula()?));
        }
        self.depth = depth;
        Ok(clauses)
    }
}
