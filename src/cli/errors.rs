//! Errors on their way to the terminal and the exit status.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};

use super::Status;
use crate::{Error, ErrorKind, wrap};

pub fn print(error: &Error) {
    let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    // If standard error is closed too, there is nobody left to tell.
    writeln!(anstream::stderr(), "{}", error.clone().for_command_line().draw(colour)).ok();
}

pub fn warn(warnings: &[String]) {
    for warning in warnings {
        write!(io::stderr(), "{}", wrap(&format!("note: {warning}"))).ok();
    }
}

pub fn status(error: &Error) -> Status {
    if error.kind() == ErrorKind::Input { Status::BadInput } else { Status::Incomplete }
}

/// A reader that has seen enough, such as `head`, is no failure.
pub fn of_output(outcome: io::Result<()>) -> Result<(), Error> {
    match outcome {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::input(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}
