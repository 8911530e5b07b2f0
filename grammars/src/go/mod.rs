//! Typed syntax for Go, and an outline of a file that spares parsing all of it.

mod generated;
mod lexer;
mod outline;

pub use generated::*;
pub use lexer::{code_only, is_word_byte};
pub use outline::{Declaration, Keyword, adds_syntax_error, outline};
