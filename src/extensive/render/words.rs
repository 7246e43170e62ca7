//! How the text speaks of histories, information sets and formulas.

use itertools::Itertools;

use crate::document::{Document, Line, capitalised, math, prose, series, tuple};
use crate::extensive::Extensive;
use crate::extensive::engine::audit::{Cause, Fault};
use crate::extensive::engine::pieces::Piece;
use crate::extensive::engine::{Tree, amount};
use crate::formula::Value;
use crate::region::{Clause, Region, Space};

/// The longest history that is written out, and the most sets of one player whose descriptions are compared.
const MOST_LABELS: usize = 12;
const MOST_COMPARED: usize = 200;
/// The most sets that the summary of who knows what looks at, and about the most lines that it has.
const MOST_DESCRIBED: usize = 2_000;
const MOST_SETS_SHOWN: usize = 8;

impl Extensive {
    /// "(In, Share)", or "(C, C; D, D)" by rounds, with the middle of a long one left out.
    pub fn history(&self, node: usize) -> String {
        let labels = self.tree.history(node);
        if labels.len() <= MOST_LABELS {
            return self.by_rounds(&labels, self.typed.len());
        }
        let gap = format!("... {} more ...", labels.len() - 8);
        tuple([&labels[..5], &[&gap], &labels[labels.len() - 3..]].concat())
    }

    /// The first labels are `types`.
    fn by_rounds(&self, labels: &[&str], types: usize) -> String {
        let Some(round) = self.round.filter(|round| labels.len() > types + round) else { return tuple(labels) };
        let rounds = [&labels[..types]].into_iter().chain(labels[types..].chunks(round));
        format!("({})", rounds.filter(|moves| !moves.is_empty()).map(|moves| moves.join(", ")).join("; "))
    }

    /// Where play ends: one history, or several if chance has a say.
    pub fn paths(&self, leaves: &[usize]) -> String {
        let shown: Vec<_> = leaves.iter().take(4).map(|&leaf| self.history(leaf)).collect();
        match leaves.len() {
            _ if leaves == [0] => "no move".into(),
            ..=4 => series(&shown, "or", 4),
            all => format!("{} or {} more", shown[..2].join(", "), all - 2),
        }
    }

    pub fn subgame(&self, root: usize) -> String {
        if root == 0 { "the whole game".into() } else { format!("the subgame after {}", self.history(root)) }
    }

    pub fn mover(&self, set: usize) -> &str {
        &self.tree.players[self.tree.mover(set)]
    }

    /// A set's histories, and the places at which all have the same label, if all are short and equally long.
    fn aligned(&self, set: usize) -> Option<(Vec<Vec<&str>>, Vec<bool>)> {
        let is_short = |node| self.tree.ancestors(node).nth(MOST_LABELS).is_none();
        let histories = self.tree.members(set).map(|node| is_short(node).then(|| self.tree.history(node)));
        let histories: Vec<_> = histories.collect::<Option<_>>()?;
        let length = histories.iter().map(Vec::len).all_equal_value().ok()?;
        let common = (0..length).map(|place| histories.iter().map(|history| history[place]).all_equal()).collect();
        Some((histories, common))
    }

    /// What the mover knows at a set, which may not tell it from her others.
    fn knowledge(&self, set: usize) -> String {
        let Some((histories, common)) = self.aligned(set) else {
            let node = self.tree.first_member(set);
            let is_single = self.tree.members(set).len() == 1;
            return if is_single { format!("after {}", self.history(node)) } else { format!("at {}", self.title(set)) };
        };
        let own = self.typed.iter().position(|&player| player == self.tree.mover(set));
        let seen: Vec<_> =
            (self.typed.len()..common.len()).filter(|&place| common[place]).map(|place| histories[0][place]).collect();
        match (own.map(|place| histories[0][place]), seen.is_empty()) {
            (Some(own), true) => format!("as type {own}"),
            (Some(own), false) => format!("as type {own} after {}", self.by_rounds(&seen, 0)),
            (None, false) => format!("after {}", self.by_rounds(&seen, 0)),
            (None, true) if self.is_on_every_play(set) => "at the start".into(),
            (None, true) => format!("at {}", self.title(set)),
        }
    }

    fn is_on_every_play(&self, set: usize) -> bool {
        let tree = &*self.tree;
        let above = tree.members(set).flat_map(|node| tree.ancestors(node)).map(|(node, _)| node).unique().count();
        let below: usize = tree.members(set).map(|node| tree.end(node) - node).sum();
        above + below == tree.node_count()
    }

    /// "after In", "as type Weak" or "at the start".
    pub fn place(&self, set: usize) -> String {
        let known = self.knowledge(set);
        let mut own = self.tree.sets_of(self.tree.mover(set));
        let is_clear = self.tree.members(set).len() == 1 && self.typed.is_empty()
            || own.len() <= MOST_COMPARED && own.all(|other| other == set || self.knowledge(other) != known);
        if is_clear { known } else { format!("at {}", self.title(set)) }
    }

    /// "set 3 (@bet)".
    pub fn title(&self, set: usize) -> String {
        format!("set {}{}", set + 1, self.tree.set_name(set).map(|name| format!(" (@{name})")).unwrap_or_default())
    }

    /// A name for each node of a set: what tells it from the others.
    pub fn cases(&self, set: usize) -> Vec<String> {
        let Some((histories, common)) = self.aligned(set) else {
            return self.tree.members(set).map(|node| self.history(node)).collect();
        };
        let differing = |history: &Vec<&str>| tuple(history.iter().zip(&common).filter(|it| !it.1).map(|it| it.0));
        histories.iter().map(differing).collect()
    }

    /// [`Extensive::cases`] as they stand in a sentence.
    pub fn case_names(&self, set: usize) -> Vec<String> {
        let differing =
            self.aligned(set).and_then(|(_, common)| common.iter().positions(|same| !same).exactly_one().ok());
        let prefix = if differing.is_some_and(|place| place < self.typed.len()) { "type " } else { "" };
        self.cases(set).into_iter().map(|case| format!("{prefix}{case}")).collect()
    }

    /// What the mover does not see at a set of several nodes, as the rest of a sentence about her.
    fn blindness(&self, set: usize) -> String {
        let tree = &*self.tree;
        let cases = |word| match tree.members(set).len() {
            ..=64 => series(&self.cases(set), word, 4),
            count => format!("{count} histories"),
        };
        // Who acted at each place of a history.
        let actors = |node| {
            let movers = tree.ancestors(node).map(|(above, _)| tree.set_at(above).map(|set| tree.mover(set)));
            movers.collect::<Vec<_>>()
        };
        let aligned =
            self.aligned(set).and_then(|it| Some((it, tree.members(set).map(actors).all_equal_value().ok()?)));
        let Some(((_, common), actors)) = aligned else { return format!("cannot tell {} apart", cases("and")) };
        let deed = |(place, actor): (usize, &Option<usize>)| match (self.typed.get(place), actor) {
            (Some(&player), _) => format!("{}'s type", tree.players[player]),
            (None, Some(player)) => format!("{}'s move", tree.players[*player]),
            (None, None) => "chance's move".into(),
        };
        let hidden: Vec<_> = actors.iter().rev().enumerate().filter(|(place, _)| !common[*place]).map(deed).collect();
        match &hidden[..] {
            [only] => format!("does not see {only} ({})", cases("or")),
            [first, second]
                if first.strip_suffix("type").is_some_and(|owner| second.strip_suffix("move") == Some(owner)) =>
            {
                format!("does not see {first} or move")
            }
            _ if hidden.iter().all_unique() => format!("does not see {}", series(&hidden, "or", 6)),
            _ => format!("cannot tell {} apart", cases("and")),
        }
    }

    /// Says back who knows what, since a forgotten `@name` gives a valid but different game.
    pub fn knowledge_summary(&self) -> Document {
        let tree = &*self.tree;
        let mut document = Document::default();
        let hidden: Vec<_> = (0..tree.set_count()).filter(|&set| tree.members(set).len() > 1).collect();
        let order = match tree.players.len() {
            2..=8 => format!("Payoffs are in the order {}. ", tuple(&tree.players)),
            _ => String::new(),
        };
        let exceptions = if hidden.is_empty() { "." } else { ", with these exceptions:" };
        document.paragraph(format!("{order}Each mover sees all that came before{exceptions}"));
        let described = hidden.iter().take(MOST_DESCRIBED).map(|&set| (set, (self.mover(set), self.blindness(set))));
        let described: Vec<_> = described.collect();
        let mut lines = Vec::new();
        let mut covered = 0;
        for alike in described.chunk_by(|a, b| a.1 == b.1 && a.0 + 1 == b.0) {
            if lines.len() >= MOST_SETS_SHOWN {
                break;
            }
            covered += alike.len();
            if let [(first, (name, blindness)), _, _, .., (last, _)] = alike {
                lines.push(format!("At each of sets {} to {}, {name} {blindness}.", first + 1, last + 1));
                continue;
            }
            lines.extend(alike.iter().map(|(set, (name, blindness))| {
                let known = Some(self.knowledge(*set)).filter(|known| !known.starts_with("at "));
                let known = known.map(|known| format!(", {known}")).unwrap_or_default();
                format!("At {}{known}, {name} {blindness}.", self.title(*set))
            }));
        }
        lines.extend((covered < hidden.len()).then(|| format!("{} more sets hide something.", hidden.len() - covered)));
        document.bullets(lines);
        if let Some(set) = tree.forgetful_set() {
            let (name, title) = (self.mover(set), self.title(set));
            document.paragraph(format!(
                "At {title}, {name} has forgotten something that she knew or did, so recall is not perfect."
            ));
        }
        document
    }

    /// What is wrong with a profile, in a sentence.
    pub fn fault(&self, fault: &Fault, names: &Names, is_believing: bool) -> Line {
        let name = self.mover(fault.set);
        let place = self.place(fault.set);
        match &fault.cause {
            Cause::Gain { changes, gain } => {
                let change =
                    |&(set, action): &(usize, usize)| format!("{} {}", self.tree.actions(set)[action], self.place(set));
                let changes = match changes[..] {
                    [(set, action)]
                        if self.tree.first_member(set) == fault.root || is_believing && set == fault.set =>
                    {
                        self.tree.actions(set)[action].clone()
                    }
                    _ => series(&changes.iter().take(6).map(change).collect::<Vec<_>>(), "and", 6),
                };
                let is_start = changes.is_empty() || fault.root == 0 && self.tree.first_member(fault.set) == 0;
                let setting = match fault.root {
                    _ if is_believing && self.tree.members(fault.set).len() > 1 => format!("Given the beliefs {place}"),
                    _ if is_start => "At the start".to_owned(),
                    _ if is_believing && self.tree.first_member(fault.set) != fault.root => capitalised(&place),
                    0 => "Against the others' play".to_owned(),
                    root => format!("In {}", self.subgame(root)),
                };
                prose![format!("{setting}, {name} gains "), names.math(gain), format!(" by playing {changes}.")]
            }
            Cause::Bayes(beliefs) => {
                let beliefs = names.lottery(&self.case_names(fault.set), beliefs);
                prose![format!("By Bayes' rule, {name}'s belief {place} must be "), beliefs, "."]
            }
            Cause::NoBelief => format!("No belief makes {name}'s play {place} a best reply.").into(),
        }
    }
}

/// Writes formulas, with short letters for the free names of one piece.
pub struct Names<'a> {
    pub space: &'a Space,
    letters: Vec<(&'a str, &'static str)>,
}

impl<'a> Names<'a> {
    pub fn new(space: &'a Space) -> Names<'a> {
        Names { space, letters: Vec::new() }
    }

    pub fn of_piece(space: &'a Space, tree: &Tree, piece: &Piece) -> Names<'a> {
        let mixes =
            (0..tree.set_count()).take_while(|_| !piece.profile.is_pure()).flat_map(|set| piece.profile.mix(tree, set));
        let values = mixes.chain(piece.beliefs.iter().flatten().cloned()).filter(|value| !amount::is_known(value));
        let free = values.flat_map(|value| amount::ratfn(&value).variables()).filter(|&var| space.is_action(var));
        let is_unused = |letter: &&str| !space.names()[..space.symbol_count()].iter().any(|symbol| symbol == letter);
        let mut odds = ["p", "q", "r", "s", "x", "y", "z"].into_iter().filter(is_unused);
        let mut beliefs = ["μ", "ν", "λ", "κ", "θ"].into_iter().filter(is_unused);
        let letter = |var: usize| {
            let name = space.names()[var].as_str();
            Some((name, if name.starts_with('p') { odds.next()? } else { beliefs.next()? }))
        };
        Names { space, letters: free.sorted().dedup().filter_map(letter).collect() }
    }

    fn renamed(&self, formula: &str) -> String {
        let is_word = |c: &char| c.is_alphanumeric() || *c == '_';
        let rename = |token: String| {
            self.letters.iter().find(|(name, _)| *name == token).map_or(token.clone(), |it| it.1.into())
        };
        formula.chars().chunk_by(is_word).into_iter().map(|(_, token)| rename(token.collect())).collect()
    }

    pub fn text(&self, value: &Value) -> String {
        if let Value::Symbolic(formula) = value {
            self.renamed(&self.space.formula(formula))
        } else {
            value.to_string()
        }
    }

    pub fn math(&self, value: &Value) -> Line {
        math(self.text(value)).into()
    }

    pub fn payoffs(&self, payoffs: &[Value]) -> Line {
        let entries = Line::join(payoffs.iter().map(|payoff| self.math(payoff)), ", ");
        if payoffs.len() == 1 { entries } else { prose!["(", entries, ")"] }
    }

    /// "Call", or "Call (2/3) or Fold (1/3)".
    pub fn lottery(&self, labels: &[String], odds: &[Value]) -> Line {
        let possible: Vec<_> = labels.iter().zip(odds).filter(|(_, odds)| !amount::is_zero(odds)).collect();
        match possible[..] {
            [(label, _)] => label.into(),
            _ => Line::series(possible.iter().map(|(label, odds)| prose![*label, " (", self.math(odds), ")"]), "or"),
        }
    }

    pub fn clauses(&self, region: &Region) -> Vec<Clause> {
        let renamed = |it: Clause| Clause { subject: self.renamed(&it.subject), bound: self.renamed(&it.bound), ..it };
        if region.is_everything() { Vec::new() } else { self.space.clauses(region).into_iter().map(renamed).collect() }
    }
}
