//! A light model of Go packages. It reads a file, and parses a declaration, only when a question leads there.

mod file;
mod gofmt;
mod imports;
mod infer;
mod modules;
mod patch;
mod program;
mod scopes;
mod syntax;
mod types;

pub use file::{File, Item, Site};
pub use imports::{ImportGraph, Visible};
pub use modules::Modules;
pub use patch::Patch;
pub use program::{Package, Program, by_folder, is_source, source_folders};
pub use syntax::{Call, is_word_at, nodes, struct_fields, with_parentheses, without_parentheses};
pub use types::{Resolved, Shape, Types, Unresolved};
