//! A finite game's answer, told of the tree whose normal form the game is.

use std::io::{self, Write};

use super::words::Names;
use crate::document::{Csv, Document, Render, prose, series, tuple};
use crate::extensive::engine::audit::Cause;
use crate::extensive::report::InNormalForm;
use crate::kind::{Solution, Solved};
use crate::limits::Budget;
use crate::region::Space;

impl<Answer: Render + ?Sized> Render for InNormalForm<Answer> {
    fn document(&self) -> Document {
        let game = &self.game;
        let tree = &*game.tree;
        let mut document = game.knowledge_summary();
        let key = |player: usize| {
            let places: Vec<_> = tree.sets_of(player).take(13).map(|set| game.place(set)).collect();
            let places =
                if places.len() > 12 { "at each information set, in order".into() } else { series(&places, "and", 12) };
            (tree.sets_of(player).len() > 1)
                .then(|| format!("A strategy of {} lists an action {places}.", tree.players[player]))
        };
        let star = game.reduced.then(|| "A * stands where the player's own play cannot lead.".to_owned());
        let opening = format!("This is about the {}normal form.", if game.reduced { "reduced " } else { "" });
        let sentences: Vec<_> =
            [opening].into_iter().chain((0..tree.players.len()).filter_map(key)).chain(star).collect();
        document.paragraph(sentences.join(" "));
        document.append(self.answer.document());
        if self.threats.is_empty() {
            return document;
        }
        document.heading("Which pure equilibria are subgame perfect");
        let space = Space::new(&[], &[], &Budget::default());
        document.bullets(self.threats.iter().map(|(labels, profile, fault)| {
            let Some(fault) = fault else { return format!("{} is subgame perfect.", tuple(labels)).into() };
            let set = if let Cause::Gain { changes, .. } = &fault.cause { changes[0].0 } else { fault.set };
            let threat = &tree.actions(set)[profile.action(set).unwrap_or_default()];
            let threat =
                format!("{} is not: {}'s threat to play {threat} is not credible. ", tuple(labels), game.mover(set));
            prose![threat, game.fault(fault, &Names::new(&space), false)]
        }));
        document
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.answer.write_json(out)
    }

    fn write_csv(&self, csv: &mut Csv) -> io::Result<()> {
        self.answer.write_csv(csv)
    }

    fn is_complete(&self) -> bool {
        self.answer.is_complete()
    }
}

impl Solved for InNormalForm<dyn Solved> {
    fn to_data(&self) -> Solution {
        self.answer.to_data()
    }
}
