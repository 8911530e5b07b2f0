//! Sources with pending changes laid over them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Change, ReadError, SourcePath, SourcePathBuf, Sources, folder_of};

pub struct Overlay<'a> {
    base: &'a dyn Sources,
    changes: BTreeMap<SourcePathBuf, Change>,
}

impl<'a> Overlay<'a> {
    pub fn new(base: &'a dyn Sources) -> Self {
        Self { base, changes: BTreeMap::new() }
    }

    /// Lays a change over any earlier one to the same file, keeping the oldest `before`.
    pub fn apply(&mut self, change: Change) {
        match self.changes.get_mut(&change.path) {
            Some(earlier) => earlier.after = change.after,
            None => drop(self.changes.insert(change.path.clone(), change)),
        }
    }

    /// What differs from the base, in path order.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes.values().filter(|change| change.before.as_ref() != Some(&change.after))
    }

    fn created(&self) -> impl Iterator<Item = &SourcePathBuf> {
        self.changes.values().filter(|change| change.before.is_none()).map(|change| &change.path)
    }
}

impl Sources for Overlay<'_> {
    fn bytes(&self, path: &SourcePath) -> Result<Vec<u8>, ReadError> {
        if !self.changes.is_empty()
            && let Some(change) = self.changes.get(&self.base.target(path))
        {
            return Ok(change.after.as_bytes().to_vec());
        }
        self.base.bytes(path)
    }

    fn exists(&self, path: &SourcePath) -> bool {
        self.changes.contains_key(path) || self.base.exists(path)
    }

    fn files_in(&self, folder: &SourcePath) -> Vec<SourcePathBuf> {
        let mut files = self.base.files_in(folder);
        files.extend(self.created().filter(|path| folder_of(path) == folder).cloned());
        files.sort_by(|a, b| a.as_str().cmp(b.as_str()));
        files
    }

    fn all_files(&self) -> Arc<[SourcePathBuf]> {
        let on_disk = self.base.all_files();
        if self.created().next().is_none() {
            return on_disk;
        }
        let mut files: Vec<_> = on_disk.iter().chain(self.created()).cloned().collect();
        files.sort();
        files.into()
    }

    fn target(&self, path: &SourcePath) -> SourcePathBuf {
        self.base.target(path)
    }

    fn links_to(&self, target: &SourcePath) -> Vec<SourcePathBuf> {
        self.base.links_to(target)
    }

    fn protection(&self, path: &SourcePath) -> Option<String> {
        self.base.protection(path)
    }
}
