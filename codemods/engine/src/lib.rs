//! Runs rules over sources and turns their findings into changed text.
//!
//! The engine knows no language and touches no disk: files come through [`Sources`], rules through [`Language`], and
//! the result of [`run`] is an [`Outcome`] for the caller to print or write.

mod batch;
mod check;
mod edit;
mod finding;
mod fix_loop;
mod ignore_comments;
mod job;
mod language;
mod lines;
mod links;
mod outcome;
mod overlay;
mod plan;
mod rule;
mod selection;
mod sources;
pub mod testing;
mod withdraw;

pub use edit::{Edit, Fix, Impact};
pub use finding::{FileError, Finding, Kind, Location, Report};
pub use fix_loop::run;
pub use job::{Job, Observer, Proposal, Scope};
pub use language::{Annotation, Language, Unit};
pub use lines::{LineIndex, Position};
pub use outcome::{Change, Outcome, Repair, Reported};
pub use overlay::Overlay;
pub use rule::{Registered, Rule, RuleDef};
pub use selection::{Selection, UnknownRule, nearest};
pub use sources::{MAX_FILE_BYTES, Memory, ReadError, SourcePath, SourcePathBuf, Sources, folder_of};
pub use withdraw::{bundled, withdraw};
