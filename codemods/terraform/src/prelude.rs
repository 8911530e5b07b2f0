//! What nearly every rule needs.

pub use iacfix_engine::{Finding, Fix, Impact, Kind, Report};

pub use crate::editor::{Editor, Lifecycle, List};
pub use crate::model::{Attribute, Block, Expr, Reference, Sameness, Section, Subjects, Value};

pub type Rule = iacfix_engine::RuleDef<crate::Check>;
