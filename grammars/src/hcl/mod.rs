//! HCL. The grammar has almost no named fields, so this layer is written by hand.
//!
//! A cheap [`outline`] finds a file's top-level items, and [`Entry::parse`] gives typed syntax for one of them.
//! Every span is a byte range of the whole file.

mod compact;
mod lexer;
mod lower;
mod outline;
mod syntax;

pub use lexer::{Token, TokenKind, tokens};
pub use outline::{Entry, outline};
pub use syntax::{Attribute, Block, Expr, ExprKind, For, Item, Part, Step, StepKind};

#[cfg(test)]
mod tests;
