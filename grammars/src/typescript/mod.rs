//! Typed syntax for TypeScript and JavaScript.

mod generated;

pub use generated::*;
