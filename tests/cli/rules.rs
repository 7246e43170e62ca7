//! Custom rules on lists, boards and scores.
