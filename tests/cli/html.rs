//! The HTML format.
