//! A project on disk, as the engine's storage.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use iacfix_engine::{ReadError, SourcePath, SourcePathBuf, Storage, Workspace};

use crate::discovery::Discovery;
use crate::tree::{Tree, Trust};

/// Every run over a project shares its workspace, and so reads no file that an earlier one has.
#[derive(Clone)]
pub struct Project {
    pub discovery: Arc<Discovery>,
    pub workspace: Workspace,
}

impl Project {
    /// `root` is a real, absolute path. Discovery skips none of the `named` paths.
    pub fn new(root: PathBuf, trust: Trust, named: BTreeSet<SourcePathBuf>) -> Self {
        let discovery = Arc::new(Discovery::new(Tree::new(root, trust), named));
        Self { workspace: Workspace::sharing(discovery.clone()), discovery }
    }

    pub fn tree(&self) -> &Tree {
        &self.discovery.tree
    }
}

impl Storage for Discovery {
    fn read(&self, path: &SourcePath) -> Result<Vec<u8>, ReadError> {
        self.tree.read(path)
    }

    fn exists(&self, path: &SourcePath) -> bool {
        self.tree.reach(path).is_some_and(|on_disk| on_disk.symlink_metadata().is_ok())
    }

    fn files_in(&self, folder: &SourcePath) -> Vec<SourcePathBuf> {
        let tree = &self.tree;
        tree.stamp_folder(folder);
        let entries = tree.reach(folder).and_then(|on_disk| on_disk.read_dir().ok()).into_iter().flatten().flatten();
        let file = |entry: std::fs::DirEntry| {
            let (path, kind) = (folder.join(entry.file_name().to_str()?), entry.file_type().ok()?);
            (kind.is_file() || kind.is_symlink() && tree.is_file(&path)).then_some(path)
        };
        let mut files: Vec<_> = entries.filter_map(file).collect();
        files.sort();
        files
    }

    fn all_files(&self) -> Arc<[SourcePathBuf]> {
        self.everything().files.clone()
    }

    fn target(&self, path: &SourcePath) -> SourcePathBuf {
        self.tree.resolve(path).unwrap_or_else(|| path.to_owned())
    }

    fn is_inside(&self, path: &SourcePath) -> bool {
        self.tree.resolve(path).is_some()
    }

    fn links_to(&self, target: &SourcePath) -> Vec<SourcePathBuf> {
        self.links_by_target().get(target).cloned().unwrap_or_default()
    }

    fn protection(&self, path: &SourcePath) -> Option<String> {
        let Some(target) = self.tree.resolve(path) else { return Some("lies outside the project".to_owned()) };
        self.why_skipped(&target)
    }
}
