//! What the program says about itself: its games, its completions and its manual pages.

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Cli;
use crate::diagnostic::{Error, Result};
use crate::document::{Csv, Document, Render, Table, code, prose, write_json};
use crate::examples;

pub struct Catalogue;

fn games() -> impl Iterator<Item = [&'static str; 3]> {
    examples::TOPICS
        .into_iter()
        .flat_map(|topic| examples::on_topic(topic).map(move |(name, title)| [name, topic, title]))
}

impl Render for Catalogue {
    fn document(&self) -> Document {
        let mut document = Document::default();
        for topic in examples::TOPICS {
            let mut table = Table::default();
            examples::on_topic(topic).for_each(|(name, title)| table.row([name, title]));
            document.heading(topic);
            document.table(table);
        }
        document.paragraph(prose!["Solve one with ", code("nashmex example NAME | nashmex solve -")]);
        document
    }

    fn write_json(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        let games =
            games().map(|[name, topic, title]| serde_json::json!({"name": name, "topic": topic, "title": title}));
        write_json(out, &serde_json::json!({"games": games.collect::<Vec<_>>()}))
    }

    fn write_csv(&self, csv: &mut Csv) -> std::io::Result<()> {
        std::iter::once(["name", "topic", "title"]).chain(games()).try_for_each(|row| csv.row(row))
    }

    fn is_complete(&self) -> bool {
        true
    }
}

pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "nashmex", &mut script);
    script
}

pub fn manual_page(command: Option<&str>) -> Result<Vec<u8>> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let subject = match command {
        None => &program,
        Some(name) => program.find_subcommand(name).ok_or_else(|| {
            Error::input(format!("there is no command `{name}`"))
                .suggesting(name, program.get_subcommands().map(clap::Command::get_name))
        })?,
    };
    let mut page = Vec::new();
    clap_mangen::Man::new(subject.clone()).render(&mut page).map_err(Error::input)?;
    Ok(page)
}
