//! What Terraform source means. Everything is loaded, parsed and traced on demand, and remembered for one unit.
//!
//! [`Module`], [`Block`], [`Attribute`] and [`Expr`] are cheap handles. A module handle stands for one call of a
//! folder when it was reached through that call, and for all its calls otherwise.

mod block;
mod dependencies;
mod equality;
mod expr;
mod file;
mod folder;
mod functions;
mod lifecycle;
mod module;
mod names;
mod project;
mod projection;
mod reference;
mod shapes;
mod site;
mod survey;
mod switch;
mod trace;
mod uses;
mod versions;

pub use block::{Attribute, Block};
pub use expr::{Expr, Fragment};
pub use file::{File, Section};
pub use folder::is_terraform;
pub use module::{Module, Subjects};
pub use names::{Mention, Name};
pub use project::Project;
pub use reference::{Key, Reference, Sameness};
pub use site::Site;
pub use survey::Survey;
pub use trace::Value;
pub use uses::Use;
pub use versions::Version;

#[cfg(test)]
mod tests;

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
    let mut seen = std::collections::HashSet::new();
    items.into_iter().filter(|item| seen.insert(*item)).collect()
}

/// `start` and all that `next` leads to from it, nearest first. Safe against cycles.
pub fn closure<T, I>(start: impl IntoIterator<Item = T>, mut next: impl FnMut(T) -> I) -> Vec<T>
where
    T: Copy + Eq + std::hash::Hash,
    I: IntoIterator<Item = T>,
{
    let mut seen = std::collections::HashSet::new();
    let mut found: Vec<T> = start.into_iter().filter(|item| seen.insert(*item)).collect();
    let mut visited = 0;
    while let Some(&item) = found.get(visited) {
        found.extend(next(item).into_iter().filter(|item| seen.insert(*item)));
        visited += 1;
    }
    found
}
