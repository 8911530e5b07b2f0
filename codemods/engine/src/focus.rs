//! Lets a language leave out the checks that can't matter to a run on a few files, or to the pass after a fix.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use crate::{Document, SourcePath, SourcePathBuf, Workspace};

/// All that is wanted are the findings that have to do with these files. The units with one set of them share it.
pub struct Focus {
    /// Each with its earlier text, if only what has changed since then matters.
    pub files: Vec<(SourcePathBuf, Option<Arc<Document>>)>,
    /// Whether a finding must have a place in them. Otherwise it is enough that they bring it about.
    pub needs_a_place: bool,
    derived: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Focus {
    pub(crate) fn on_named<'a>(files: impl Iterator<Item = &'a SourcePathBuf>) -> Arc<Self> {
        let files = files.map(|path| (path.clone(), None)).collect();
        Arc::new(Self { files, needs_a_place: true, derived: OnceLock::new() })
    }

    pub(crate) fn on_changes<'a>(files: impl Iterator<Item = &'a SourcePath>, before: &Workspace) -> Arc<Self> {
        let files = files.map(|path| (path.to_owned(), before.document(path).ok())).collect();
        Arc::new(Self { files, needs_a_place: false, derived: OnceLock::new() })
    }

    /// What the language makes of it, worked out once. Other threads wait meanwhile, so `make` must not use rayon.
    pub fn derived<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        self.derived.get_or_init(|| Box::new(make())).downcast_ref().expect("a focus serves one language")
    }
}
