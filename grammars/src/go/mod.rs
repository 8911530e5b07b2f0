//! Typed syntax for Go, and an outline of a file that spares parsing all of it.

mod brackets;
mod fields;
mod generated;
mod lexer;
mod outline;
mod validity;

pub use fields::{Struct, StructField, structs};
pub use generated::*;
pub use lexer::{code_only, is_word_byte, tokens};
pub use outline::{Braced, Declaration, Keyword, imports, outline};
pub use validity::{adds_syntax_error, validate};
