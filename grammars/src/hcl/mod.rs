//! HCL. A cheap [`outline`] finds a file's top-level items, and [`Entry::parse`] gives typed syntax for one of them.
//! Every span is a byte range of the whole file.
//!
//! Rules read most of a project's expressions, and tree-sitter's grammar is too slow for that. So items are read by a
//! parser of our own, and tree-sitter judges each fix in [`adds_syntax_error`].

mod guard;
mod layout;
mod lexer;
mod outline;
mod parser;
mod strings;
mod syntax;
mod template;

pub use guard::adds_syntax_error;
pub use layout::{Line, Lines, align, as_argument, lay_out};
pub use lexer::{Token, TokenKind, tokens};
pub use outline::{Entry, outline};
pub use strings::{escaped, is_identifier, quoted};
pub use syntax::{Attribute, Block, Call, Expr, ExprKind, For, Item, Part, Step, StepKind};
pub use template::parse_template;

#[cfg(test)]
mod tests;
