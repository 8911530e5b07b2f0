//! The project as rules see it.

use std::sync::Arc;

use iacfix_engine::{ReadError, SourcePath, SourcePathBuf, Sources};

use super::Discovery;
use crate::config::Exclude;

/// Excluded files stay visible, because what they say still decides whether a fix elsewhere is right.
pub struct DiskSources<'a> {
    pub project: &'a Discovery,
    pub exclude: &'a Exclude,
}

impl DiskSources<'_> {
    pub fn is_excluded(&self, path: &SourcePath) -> bool {
        !self.exclude.is_empty() && self.exclude.covers(&path.to_logical_path(&self.project.tree.root))
    }
}

impl Sources for DiskSources<'_> {
    fn bytes(&self, path: &SourcePath) -> Result<Vec<u8>, ReadError> {
        self.project.tree.read(path)
    }

    fn exists(&self, path: &SourcePath) -> bool {
        self.project.tree.reach(path).is_some_and(|on_disk| on_disk.symlink_metadata().is_ok())
    }

    fn files_in(&self, folder: &SourcePath) -> Vec<SourcePathBuf> {
        let tree = &self.project.tree;
        let entries = tree.reach(folder).and_then(|on_disk| on_disk.read_dir().ok()).into_iter().flatten().flatten();
        let file = |entry: std::fs::DirEntry| {
            let (path, kind) = (folder.join(entry.file_name().to_str()?), entry.file_type().ok()?);
            (kind.is_file() || kind.is_symlink() && tree.is_file(&path)).then_some(path)
        };
        let mut files: Vec<_> = entries.filter_map(file).collect();
        // Within one folder, this is the order of the paths, and much quicker to find.
        files.sort_by(|a, b| a.as_str().cmp(b.as_str()));
        files
    }

    fn all_files(&self) -> Arc<[SourcePathBuf]> {
        self.project.everything().files.clone()
    }

    fn target(&self, path: &SourcePath) -> SourcePathBuf {
        self.project.tree.resolve(path).unwrap_or_else(|| path.to_owned())
    }

    fn links_to(&self, target: &SourcePath) -> Vec<SourcePathBuf> {
        self.project.links_to(target)
    }

    fn protection(&self, path: &SourcePath) -> Option<String> {
        let Some(target) = self.project.tree.resolve(path) else { return Some("lies outside the project".to_owned()) };
        if self.is_excluded(path) || self.is_excluded(&target) {
            return Some("is excluded".to_owned());
        }
        self.project.why_skipped(&target)
    }
}
