//! A small document model, drawn as text, Markdown, LaTeX or HTML.

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document {
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// The name of the whole document.
    Title(Line),
    Heading(Line),
    Paragraph(Line),
    Bullets(Vec<Line>),
    Numbered(Vec<Line>),
    /// Lines set off from the text, one under the other, such as equations.
    Display(Vec<Line>),
    Table(Table),
    /// Shown as it is, in a fixed-width font.
    Preformatted(String),
}

/// A run of text. [`prose!`] builds one from strings, inlines and other lines.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line(pub Vec<Inline>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Inline {
    /// Never read as markup, so it may hold users' labels.
    Text(String),
    Strong(String),
    /// An ASCII formula, as in JSON.
    Math(String),
    /// A formula that a terminal shows as one would type it.
    Typed(String),
    /// The value of a partizan game, such as `{1/2 | ↑*}`.
    GameValue(String),
    /// A formula with a star, the mark of a best response.
    Starred(String),
    /// Something to type, such as a flag.
    Code(String),
    /// Words in green, where there is colour.
    Good(String),
    /// Words in red, where there is colour.
    Bad(String),
}

/// A table too wide for the page has its prose columns wrapped, or else is folded into several.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    /// May be empty.
    pub header: Vec<Line>,
    pub rows: Vec<Vec<Cell>>,
    /// Per column; the last entry stands for the remaining columns. Left if empty.
    pub align: Vec<Align>,
    /// How many leading columns name the rows. They are ruled off, and repeated in each fold.
    pub key_columns: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cell {
    pub line: Line,
    /// Drawn in square brackets, and bold where possible.
    pub marked: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    /// Left-aligned cells may be wrapped.
    Left,
    Right,
    Centre,
    /// The cells' first commas line up, as in a payoff matrix.
    Comma,
}

/// Joins strings, inlines and lines: `prose!["the price is ", math(price), "."]`.
macro_rules! prose {
    ($($part:expr),* $(,)?) => { $crate::document::Line::default()$(.then($part))* };
}
pub(crate) use prose;

pub fn math(formula: impl ToString) -> Inline {
    Inline::Math(formula.to_string())
}

pub fn typed(formula: impl ToString) -> Inline {
    Inline::Typed(formula.to_string())
}

pub fn game_value(value: impl ToString) -> Inline {
    Inline::GameValue(value.to_string())
}

pub fn strong(text: impl Into<String>) -> Inline {
    Inline::Strong(text.into())
}

pub fn code(text: impl Into<String>) -> Inline {
    Inline::Code(text.into())
}

impl Document {
    pub fn title(&mut self, line: impl Into<Line>) {
        self.blocks.push(Block::Title(line.into()));
    }

    pub fn heading(&mut self, line: impl Into<Line>) {
        self.blocks.push(Block::Heading(line.into()));
    }

    pub fn paragraph(&mut self, line: impl Into<Line>) {
        self.blocks.push(Block::Paragraph(line.into()));
    }

    pub fn bullets(&mut self, items: impl IntoIterator<Item = impl Into<Line>>) {
        self.list(Block::Bullets, items);
    }

    pub fn numbered(&mut self, items: impl IntoIterator<Item = impl Into<Line>>) {
        self.list(Block::Numbered, items);
    }

    pub fn display(&mut self, lines: impl IntoIterator<Item = impl Into<Line>>) {
        self.list(Block::Display, lines);
    }

    pub fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub fn preformatted(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Preformatted(text.into()));
    }

    pub fn append(&mut self, other: Document) {
        self.blocks.extend(other.blocks);
    }

    fn list(&mut self, block: fn(Vec<Line>) -> Block, items: impl IntoIterator<Item = impl Into<Line>>) {
        let items: Vec<Line> = items.into_iter().map(Into::into).collect();
        if !items.is_empty() {
            self.blocks.push(block(items));
        }
    }
}

impl Line {
    pub fn then(mut self, more: impl Into<Line>) -> Line {
        self.push(more);
        self
    }

    pub fn push(&mut self, more: impl Into<Line>) {
        self.0.extend(more.into().0);
    }

    pub fn join(parts: impl IntoIterator<Item = impl Into<Line>>, separator: &str) -> Line {
        let mut parts = parts.into_iter();
        let first = parts.next().map(Into::into).unwrap_or_default();
        parts.fold(first, |line: Line, part| line.then(separator).then(part))
    }

    /// "a, b and c", with the given last word.
    pub fn series(parts: impl IntoIterator<Item = impl Into<Line>>, conjunction: &str) -> Line {
        let mut parts: Vec<Line> = parts.into_iter().map(Into::into).collect();
        match parts.pop() {
            Some(last) if !parts.is_empty() => Line::join(parts, ", ").then(format!(" {conjunction} ")).then(last),
            last => last.unwrap_or_default(),
        }
    }
}

impl From<Inline> for Line {
    fn from(inline: Inline) -> Line {
        Line(vec![inline])
    }
}

impl From<String> for Line {
    fn from(text: String) -> Line {
        Inline::Text(text).into()
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Line {
        text.to_owned().into()
    }
}

impl From<&String> for Line {
    fn from(text: &String) -> Line {
        text.clone().into()
    }
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl Into<Line>>) -> Table {
        Table { header: header.into_iter().map(Into::into).collect(), ..Table::default() }
    }

    pub fn aligned(self, align: impl Into<Vec<Align>>) -> Table {
        Table { align: align.into(), ..self }
    }

    pub fn keyed(self, key_columns: usize) -> Table {
        Table { key_columns, ..self }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
    }

    pub(super) fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).fold(self.header.len(), usize::max)
    }

    pub(super) fn alignment(&self, column: usize) -> Align {
        self.align.get(column).or(self.align.last()).copied().unwrap_or(Align::Left)
    }
}

impl Cell {
    pub fn new(line: impl Into<Line>, marked: bool) -> Cell {
        Cell { line: line.into(), marked }
    }
}

impl<T: Into<Line>> From<T> for Cell {
    fn from(line: T) -> Cell {
        Cell::new(line, false)
    }
}
