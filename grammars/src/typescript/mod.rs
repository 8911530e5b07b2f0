//! Typed syntax for TypeScript and JavaScript, and the compact [`ast`] that is lowered from it.

pub mod ast;
mod generated;
mod lower;
mod windows;

pub use generated::*;
pub use lower::parse;
pub use windows::count_errors;
