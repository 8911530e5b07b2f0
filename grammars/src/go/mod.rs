//! Typed syntax for Go.

mod generated;

pub use generated::*;
