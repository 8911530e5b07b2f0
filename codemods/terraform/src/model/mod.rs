//! What Terraform source means. Everything is loaded, parsed and evaluated on demand.
//!
//! [`Module`], [`Site`], [`Block`], [`Attribute`] and [`Expr`] are cheap handles. A module handle is a folder in one
//! [`Role`]: open to any caller, deployed with certain inputs, or called from another handle.

mod arena;
mod block;
mod calls;
mod declaration;
mod dependencies;
mod deployments;
#[cfg(test)]
mod differential;
mod eval;
mod expr;
mod file;
mod folder;
mod formula;
mod indexes;
mod installed;
mod instances;
mod json_source;
mod lifecycle;
mod mentions;
mod module;
mod names;
mod only_reader;
mod places;
mod planned;
mod presence;
mod privacy;
mod project;
mod providers;
mod questions;
mod reach;
mod reads;
mod settings;
mod site;
mod survey;
mod uses;
mod value;
mod versions;

pub use block::{Attribute, Block};
pub use calls::Wanted;
pub use declaration::Section;
pub use deployments::{Deployment, is_sample};
use eval::Elements;
pub use eval::Json;
pub use expr::{Expr, Fragment};
pub use file::{File, FileKind};
pub use formula::Formula;
pub use module::{Module, Role};
pub use names::{Mention, Name};
pub use places::Distance;
pub use project::Project;
pub use questions::shown;
pub use reach::Reach;
pub use reads::Reads;
pub use settings::{Chain, MAX_CALL_INSTANCES, Route, Setting, Settings};
pub use site::Site;
pub use survey::Survey;
pub use uses::Use;
pub use value::*;
pub use versions::{Floor, Version};

#[cfg(test)]
pub mod tests;

/// Handles are equal when they point at the same thing.
macro_rules! identified_by {
    ($type:ident, |$this:ident| $identity:expr) => {
        impl PartialEq for $type<'_> {
            fn eq(&self, other: &Self) -> bool {
                let identity = |$this: &Self| $identity;
                identity(self) == identity(other)
            }
        }

        impl Eq for $type<'_> {}

        impl std::hash::Hash for $type<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                let $this = self;
                $identity.hash(state);
            }
        }
    };
}
use identified_by;

/// Drops repeats, and keeps the order.
pub fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = rustc_hash::FxHashSet::default();
    items.into_iter().filter(|item| seen.insert(*item)).collect()
}

/// `start` and all that `next` leads to from it, nearest first. Safe against cycles.
pub fn closure<T, I>(start: impl IntoIterator<Item = T>, mut next: impl FnMut(T) -> I) -> Vec<T>
where
    T: Copy + Eq + std::hash::Hash,
    I: IntoIterator<Item = T>,
{
    let mut seen = rustc_hash::FxHashSet::default();
    let mut found: Vec<T> = start.into_iter().filter(|item| seen.insert(*item)).collect();
    let mut visited = 0;
    while let Some(&item) = found.get(visited) {
        found.extend(next(item).into_iter().filter(|item| seen.insert(*item)));
        visited += 1;
    }
    found
}

/// For recursion as deep as the source makes it.
fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 2 << 20, work)
}
