//! Partizan games.
