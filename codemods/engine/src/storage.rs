//! Where a project's files are kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{SourcePath, SourcePathBuf, folder_of};

pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// The files of one project. Rules read them through a [`Workspace`](crate::Workspace), which remembers them.
pub trait Storage: Send + Sync {
    fn read(&self, path: &SourcePath) -> Result<Vec<u8>, ReadError>;

    /// Whether the project has a file of any kind at this path.
    fn exists(&self, path: &SourcePath) -> bool;

    /// Every file directly in a folder, sorted, whether or not discovery would skip it.
    fn files_in(&self, folder: &SourcePath) -> Vec<SourcePathBuf>;

    /// Every source file that discovery finds in the project, sorted. The first call may walk the whole tree.
    fn all_files(&self) -> Arc<[SourcePathBuf]>;

    /// The file that this path names once symbolic links inside the project are followed.
    fn target(&self, path: &SourcePath) -> SourcePathBuf {
        path.to_owned()
    }

    /// False for a path that a symbolic link leads out of the project.
    fn is_inside(&self, _path: &SourcePath) -> bool {
        true
    }

    /// The symbolic links in the project whose [`target`](Self::target) is this file.
    fn links_to(&self, _target: &SourcePath) -> Vec<SourcePathBuf> {
        Vec::new()
    }

    /// Why a fix must not write this file, worded to follow "which": "is ignored by git", "lies outside the project".
    fn protection(&self, _path: &SourcePath) -> Option<String> {
        None
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("no such file")]
    Missing,
    #[error("the file is not UTF-8 (at byte {0}); save it as UTF-8")]
    NotUtf8(usize),
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("cannot read the file: {0}")]
    Unreadable(String),
}

impl From<std::str::Utf8Error> for ReadError {
    fn from(error: std::str::Utf8Error) -> Self {
        Self::NotUtf8(error.valid_up_to())
    }
}

/// A project held in memory.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Memory(pub BTreeMap<SourcePathBuf, String>);

impl<P: Into<SourcePathBuf>, T: Into<String>> FromIterator<(P, T)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, T)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, text)| (path.into(), text.into())).collect())
    }
}

impl Storage for Memory {
    fn read(&self, path: &SourcePath) -> Result<Vec<u8>, ReadError> {
        self.0.get(path).map(|text| text.clone().into_bytes()).ok_or(ReadError::Missing)
    }

    fn exists(&self, path: &SourcePath) -> bool {
        self.0.contains_key(path)
    }

    fn files_in(&self, folder: &SourcePath) -> Vec<SourcePathBuf> {
        self.0.keys().filter(|path| folder_of(path) == folder).cloned().collect()
    }

    fn all_files(&self) -> Arc<[SourcePathBuf]> {
        self.0.keys().cloned().collect()
    }
}
