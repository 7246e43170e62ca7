//! What the program says about itself: its completions and its manual pages.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Result;
use super::args::Cli;
use crate::Error;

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
