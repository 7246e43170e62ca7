//! The formula language, through the program.
