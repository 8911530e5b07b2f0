//! Runs rules over a workspace, and turns their findings into changed text.
//!
//! The engine knows no language and touches no disk: files come from a [`Storage`] into a [`Workspace`], and rules
//! through [`Language`]. [`check`] and [`fix`] each give an [`Outcome`] for the caller to print or write.

mod batch;
mod change;
mod check;
mod document;
mod edit;
mod finding;
mod fingerprint;
mod fix_loop;
mod focus;
mod guard;
mod history;
mod ignore_comments;
mod job;
mod language;
mod lines;
mod links;
mod outcome;
mod path;
mod prefilter;
mod report;
mod reporter;
mod rule;
mod screen;
mod selection;
mod severity;
mod storage;
pub mod testing;
mod unify;
mod units;
mod unused_ignores;
mod withdraw;
mod workspace;

pub use change::Change;
pub use check::check;
pub use document::Document;
pub use edit::{Disabled, Edit, Fix, Impact};
pub use finding::{Finding, Location, Related, Remedy};
pub use fix_loop::fix;
pub use focus::Focus;
pub use history::History;
pub use ignore_comments::IGNORE_MARKER;
pub use job::{Job, Observer, Policy, Proposal, Scope};
pub use language::{Annotation, Context, Language, Unit};
pub use lines::{LineIndex, Position};
pub use outcome::{Outcome, RelatedPlace, Repair, Replacement, Reported};
pub use path::{SourcePath, SourcePathBuf, ancestry, folder_of};
pub use prefilter::{Markers, Sifted, files_holding, sift};
pub use report::{FileError, Report};
pub use rule::{Cloud, Registered, Rule, RuleDef};
pub use selection::{Selection, Selectors, UnknownRule, nearest};
pub use severity::Severity;
pub use storage::{MAX_FILE_BYTES, Memory, ReadError, Storage};
pub use unused_ignores::UNUSED_IGNORE;
pub use withdraw::{bundled, withdraw};
pub use workspace::Workspace;
