//! A tree as a book draws it: from the top down, or in the shape of an H for a small signalling game.

use itertools::Itertools;
use svg::node::element::{Circle, Group, Line, Path, Rectangle, Text, Title};
use svg::{Document, Node};
use unicode_width::UnicodeWidthStr;

use super::words::Names;
use crate::document::figure::Point;
use crate::document::printable;
use crate::extensive::engine::signalling::Signalling;
use crate::extensive::engine::{Profile, Role, Tree, amount};
use crate::extensive::report::Figure;
use crate::kind::Concept;

const FONT: f64 = 14.0;
const INK: &str = "#222222";
const BOLD: &str = "#0b5cad";
const FAINT: &str = "#777777";
const MARGIN: f64 = 30.0;
const LEVEL: f64 = 96.0;
const LINE: f64 = 17.0;

struct Drawing<'a> {
    tree: &'a Tree,
    names: Names<'a>,
    figure: &'a Figure,
    profile: Option<&'a Profile>,
    places: Vec<Point>,
    /// Whether it has the shape of an H.
    is_sideways: bool,
    lines: Group,
    words: Group,
    /// The top left and bottom right corners of all that is drawn.
    extent: [Point; 2],
}

fn breadth(text: &str) -> f64 {
    text.width() as f64 * FONT * 0.56
}

/// Each node's row. The nodes of a set share one, unless sets cross so that they cannot.
fn rows(tree: &Tree) -> Vec<u32> {
    let mut rows = tree.depths();
    for _ in 0..=tree.set_count() {
        let before = rows.clone();
        for node in 1..tree.node_count() {
            let above = tree.parent(node).map(|(parent, _)| rows[parent] + 1);
            let beside = tree.set_at(node).and_then(|set| tree.members(set).map(|member| rows[member]).max());
            rows[node] = above.max(beside).unwrap_or_default();
        }
        if rows == before {
            return rows;
        }
    }
    tree.depths()
}

pub fn draw(figure: &Figure) -> String {
    let solution = &figure.solution;
    let tree = solution.tree();
    let space = &solution.unknowns.space;
    let piece = figure.piece.map(|place| &solution.pieces[place]);
    let mut drawing = Drawing {
        tree,
        names: piece.map_or(Names::new(space), |piece| Names::of_piece(space, tree, piece)),
        figure,
        profile: piece.map(|piece| &piece.profile),
        places: vec![(0.0, 0.0); tree.node_count()],
        is_sideways: false,
        lines: Group::new().set("fill", "none"),
        words: Group::new(),
        extent: [(0.0, 0.0); 2],
    };
    match Signalling::of(tree).filter(|game| game.types.len() == 2 && game.replies.len() == 2) {
        Some(game) => drawing.lay_out_sideways(&game),
        None => drawing.lay_out(),
    }
    (0..tree.set_count()).for_each(|set| drawing.information_set(set));
    (1..tree.node_count()).for_each(|node| drawing.branch(node));
    (0..tree.node_count()).for_each(|node| drawing.node(node));
    let concept = if solution.concept == Concept::PerfectBayesian { "perfect Bayesian" } else { "subgame-perfect" };
    let caption = [
        Some(format!("Payoffs: {}.", tree.players.join(", "))),
        piece.map(|_| format!("Bold: a {concept} equilibrium.")),
        (!tree.has_perfect_information()).then(|| "Dashed: an information set.".to_owned()),
    ];
    let [(left, _), (_, bottom)] = drawing.extent;
    for (sentence, row) in caption.into_iter().flatten().zip(0..) {
        drawing.write(&sentence, (left, bottom + 30.0 + LINE * f64::from(row)), "start", FAINT);
    }
    drawing.finish()
}

impl Drawing<'_> {
    fn label(&self, node: usize) -> String {
        let Some((parent, action)) = self.tree.parent(node) else { return String::new() };
        let label = &self.tree.labels(parent)[action];
        let odds = match (self.tree.role(parent), self.profile) {
            (Role::Chance(odds), _) => Some(odds[action].clone()),
            (Role::Decision(set), Some(profile)) if profile.action(set).is_none() => {
                Some(profile.probability(set, action))
            }
            _ => None,
        };
        odds.map_or(label.clone(), |odds| format!("{label} ({})", self.names.text(&odds)))
    }

    /// A leaf's payoffs, or else the mover's name.
    fn caption(&self, node: usize) -> Vec<String> {
        match self.tree.role(node) {
            Role::Leaf(_) => self.figure.payoffs[&node].iter().map(|payoff| payoff.replace('-', "−")).collect(),
            Role::Chance(_) => vec!["Chance".into()],
            Role::Decision(set) => vec![self.tree.players[self.tree.mover(set)].clone()],
        }
    }

    /// Gives each subtree a strip of its own, and puts a node over the middle of its children.
    fn lay_out(&mut self) {
        let tree = self.tree;
        let mut widths = vec![0.0; tree.node_count()];
        for node in (0..tree.node_count()).rev() {
            let caption = self.caption(node).iter().map(|line| breadth(line)).fold(0.0, f64::max);
            let caption = if tree.is_leaf(node) { caption } else { 2.0 * caption };
            let own = (1.4 * breadth(&self.label(node))).max(caption).max(30.0) + 20.0;
            widths[node] = own.max(tree.children(node).map(|child| widths[child]).sum());
        }
        let mut lefts = vec![0.0; tree.node_count()];
        for node in 0..tree.node_count() {
            let inner: f64 = tree.children(node).map(|child| widths[child]).sum();
            let mut left = lefts[node] + (widths[node] - inner) / 2.0;
            for child in tree.children(node) {
                lefts[child] = left;
                left += widths[child];
            }
        }
        for (node, depth) in rows(tree).into_iter().enumerate().rev() {
            let ends = tree.children(node).map(|child| self.places[child].0).minmax().into_option();
            let x = ends.map_or(lefts[node] + widths[node] / 2.0, |(first, last)| (first + last) / 2.0);
            self.places[node] = (x, LEVEL * f64::from(depth));
        }
        self.extent = [self.places[0]; 2];
    }

    /// Chance is in the middle, the types above and below it, and the messages to the left and right.
    fn lay_out_sideways(&mut self, game: &Signalling) {
        let tree = self.tree;
        self.is_sideways = true;
        let widest = (0..tree.node_count()).map(|node| breadth(&self.label(node))).fold(60.0, f64::max);
        let replies = game.replies.iter().flatten().map(|&set| tree.actions(set).len()).max().unwrap_or(1) as f64;
        for (&sender, down) in game.types.iter().zip([-1.0, 1.0]) {
            let y = down * (50.0 + 28.0 * replies);
            self.places[sender] = (0.0, y);
            for (message, right) in tree.children(sender).zip([-1.0, 1.0]) {
                self.places[message] = (right * (widest + 80.0), y);
                let middle = (tree.labels(message).len() as f64 - 1.0) / 2.0;
                for (leaf, place) in tree.children(message).zip(0..) {
                    self.places[leaf] = (right * (2.0 * widest + 150.0), y + 64.0 * (f64::from(place) - middle));
                }
            }
        }
    }

    fn cover(&mut self, (x, y): Point) {
        let [(left, top), (right, bottom)] = self.extent;
        self.extent = [(left.min(x), top.min(y)), (right.max(x), bottom.max(y))];
    }

    /// Writes on a white ground, so that no line runs through the words.
    fn write(&mut self, text: &str, (x, y): Point, anchor: &str, colour: &str) {
        let width = breadth(text);
        let left = x - width
            * if anchor == "start" {
                0.0
            } else if anchor == "end" {
                1.0
            } else {
                0.5
            };
        self.cover((left, y - FONT));
        self.cover((left + width, y));
        let words = || Text::new(printable(text)).set("x", x.round()).set("y", y.round()).set("text-anchor", anchor);
        self.words.append(
            words()
                .set("stroke", "white")
                .set("stroke-width", 7)
                .set("stroke-linejoin", "round")
                .set("aria-hidden", "true"),
        );
        self.words.append(words().set("fill", colour));
    }

    fn branch(&mut self, node: usize) {
        let Some((parent, action)) = self.tree.parent(node) else { return };
        let (from, to) = (self.places[parent], self.places[node]);
        let odds = self.profile.zip(self.tree.set_at(parent)).map(|(profile, set)| profile.probability(set, action));
        let is_played = odds.is_some_and(|odds| !amount::is_zero(&odds));
        let (colour, width) = if is_played { (BOLD, 4.0) } else { (INK, 1.2) };
        let line = Line::new().set("x1", from.0.round()).set("y1", from.1).set("x2", to.0.round()).set("y2", to.1);
        self.lines.append(line.set("stroke", colour).set("stroke-width", width).set("stroke-linecap", "round"));
        let along = |share: f64| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
        let is_outer = action == 0 || action + 1 == self.tree.labels(parent).len();
        let ((x, y), offset, anchor) = match self.is_sideways {
            true if parent == 0 => (along(0.5), (8.0, 5.0), "start"),
            true if to.1 > from.1 => (along(0.55), (0.0, 26.0), "middle"),
            true if to.1 < from.1 => (along(0.55), (0.0, -16.0), "middle"),
            true => (along(0.5), (0.0, -9.0), "middle"),
            false if !is_outer || (to.0 - from.0).abs() < 1.0 || self.tree.labels(parent).len() > 2 => {
                (along(0.7), (0.0, 5.0), "middle")
            }
            false if to.0 < from.0 => (along(0.5), (-7.0, -2.0), "end"),
            false => (along(0.5), (7.0, -2.0), "start"),
        };
        self.write(&self.label(node), (x + offset.0, y + offset.1), anchor, colour);
    }

    fn node(&mut self, node: usize) {
        let (x, y) = self.places[node];
        let caption = self.caption(node);
        let role = self.tree.role(node);
        let radius = if self.tree.is_leaf(node) { 2.5 } else { 5.0 };
        let fill = if let Role::Chance(_) = role { "white" } else { INK };
        self.words.append(
            Circle::new().set("cx", x.round()).set("cy", y).set("r", radius).set("fill", fill).set("stroke", INK),
        );
        let side = if self.is_sideways {
            x
        } else {
            self.tree.parent(node).map_or(0.0, |(parent, _)| x - self.places[parent].0)
        };
        let (outward, anchor) = if side < 0.0 { (-9.0, "end") } else { (9.0, "start") };
        match role {
            Role::Leaf(_) if self.is_sideways => self.write(&caption.join(", "), (x + outward, y + 5.0), anchor, INK),
            Role::Leaf(_) => caption
                .iter()
                .zip(1..)
                .for_each(|(line, row)| self.write(line, (x, y + 3.0 + LINE * f64::from(row)), "middle", INK)),
            // The set's own line bears the name.
            Role::Decision(set) if self.tree.members(set).len() > 1 => {}
            Role::Chance(_) if self.is_sideways => self.write(&caption[0], (x - 10.0, y + 5.0), "end", INK),
            _ if self.is_sideways => {
                self.write(&caption[0], (x, y + if y < 0.0 { -12.0 } else { 22.0 }), "middle", INK)
            }
            _ if node == 0 => self.write(&caption[0], (x, y - 12.0), "middle", INK),
            _ => self.write(&caption[0], (x + outward, y - 6.0), anchor, INK),
        }
    }

    /// Joins a set's nodes by dashes, which bow around any other node between two of them.
    fn information_set(&mut self, set: usize) {
        let nodes: Vec<_> = self.tree.members(set).sorted().collect();
        for (place, pair) in nodes.windows(2).enumerate() {
            let (from, to) = (self.places[pair[0]], self.places[pair[1]]);
            let is_between =
                |point: &&Point| point.1 == from.1 && point.1 == to.1 && from.0 < point.0 && point.0 < to.0;
            let bow = if self.places.iter().filter(is_between).count() == 0 {
                0.0
            } else if set.is_multiple_of(2) {
                56.0
            } else {
                -56.0
            };
            let (x, y) = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
            let path = format!("M {:.0} {:.0} Q {x:.0} {:.0} {:.0} {:.0}", from.0, from.1, y + bow, to.0, to.1);
            self.lines.append(
                Path::new().set("d", path).set("stroke", FAINT).set("stroke-width", 1.6).set("stroke-dasharray", "6 5"),
            );
            if place == 0 {
                self.write(&self.caption(pair[0])[0], (x, y + bow / 2.0 + 5.0), "middle", INK);
            }
        }
    }

    fn finish(self) -> String {
        let [(left, top), (right, bottom)] = self.extent;
        let (left, top) = ((left - MARGIN).floor(), (top - MARGIN).floor());
        let (width, height) = ((right + MARGIN - left).ceil(), (bottom + MARGIN - top).ceil());
        let ground = Rectangle::new().set("x", left).set("y", top).set("width", width).set("height", height);
        let picture = Document::new()
            .set("viewBox", (left, top, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("font-size", FONT)
            .add(Title::new("Game tree"))
            .add(ground.set("fill", "white"))
            .add(self.lines)
            .add(self.words);
        format!("{picture}\n")
    }
}
