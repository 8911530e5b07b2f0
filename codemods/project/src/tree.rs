//! Reads the files under a project's root.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use iacfix_engine::{MAX_FILE_BYTES, ReadError, SourcePath, SourcePathBuf};
use rustc_hash::FxHashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    /// The user's own project. A link may lead out of it, for reading only.
    Trusted,
    /// Someone else's. What a link names outside it does not exist.
    Untrusted,
}

pub struct Tree {
    /// A real, absolute path.
    pub root: PathBuf,
    trust: Trust,
    first_read: Mutex<FxHashMap<String, Stamp>>,
}

type Stamp = (u64, Option<SystemTime>);

impl Tree {
    pub fn new(root: PathBuf, trust: Trust) -> Self {
        Self { root, trust, first_read: Mutex::default() }
    }

    /// The folder that a file of the project may not lead out of, if there is one.
    pub(crate) fn bounds(&self) -> Option<&Path> {
        (self.trust == Trust::Untrusted).then_some(&self.root)
    }

    /// Where a path is on disk, or `None` if it is out of bounds.
    pub fn reach(&self, path: &SourcePath) -> Option<PathBuf> {
        // Taking a path apart is a good part of the cost of reading a small file.
        let is_plain = cfg!(unix) && !path.as_str().starts_with('/') && !path.as_str().contains("..");
        let on_disk = if is_plain && !path.as_str().is_empty() {
            self.root.join(path.as_str())
        } else {
            path.to_logical_path(&self.root)
        };
        let is_inside = is_plain || on_disk.starts_with(&self.root);
        (is_inside && (self.trust == Trust::Trusted || self.resolve(path).is_some())).then_some(on_disk)
    }

    /// A path with its links followed, or `None` if they lead out of the project or nowhere. The file may be a new one.
    pub fn resolve(&self, path: &SourcePath) -> Option<SourcePathBuf> {
        let on_disk = path.to_logical_path(&self.root);
        match on_disk.canonicalize() {
            Ok(real) => self.within(&real),
            Err(_) if on_disk.is_symlink() => None,
            Err(_) => Some(self.resolve(path.parent()?)?.join(path.file_name()?)),
        }
    }

    pub fn within(&self, on_disk: &Path) -> Option<SourcePathBuf> {
        SourcePathBuf::from_path(on_disk.strip_prefix(&self.root).ok()?)
    }

    pub fn is_file(&self, path: &SourcePath) -> bool {
        self.reach(path).is_some_and(|on_disk| on_disk.is_file())
    }

    pub fn read(&self, path: &SourcePath) -> Result<Vec<u8>, ReadError> {
        let on_disk = self.reach(path).ok_or(ReadError::Missing)?;
        let (file, metadata) = open(&on_disk).map_err(read_error)?;
        self.stamps().entry(path.as_str().to_owned()).or_insert(stamp(&metadata));
        read_regular(file, &metadata)
    }

    /// Edits made from one version of a file must not be applied to another.
    pub fn changed_since_read(&self, path: &SourcePath) -> bool {
        let now = self.stamp_now(path);
        self.stamps().get(path.as_str()).is_some_and(|first| Some(*first) != now)
    }

    /// Whether any file that was read, or any folder that was listed, has changed since.
    pub fn is_outdated(&self) -> bool {
        self.stamps().iter().any(|(path, first)| Some(*first) != self.stamp_now(SourcePath::new(path)))
    }

    pub(crate) fn stamp_folder(&self, folder: &SourcePath) {
        if let Some(now) = self.stamp_now(folder) {
            self.stamps().entry(folder.as_str().to_owned()).or_insert(now);
        }
    }

    fn stamp_now(&self, path: &SourcePath) -> Option<Stamp> {
        path.to_logical_path(&self.root).metadata().ok().map(|metadata| stamp(&metadata))
    }

    fn stamps(&self) -> std::sync::MutexGuard<'_, FxHashMap<String, Stamp>> {
        self.first_read.lock().expect("nothing panics under this lock")
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let (file, metadata) = open(path).map_err(read_error)?;
    read_regular(file, &metadata)
}

/// Looks the path up once, and doesn't wait for a pipe's writer.
#[cfg(unix)]
fn open(path: &Path) -> io::Result<(File, Metadata)> {
    use std::os::unix::fs::OpenOptionsExt;
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK | libc::O_NOCTTY).open(path)?;
    file.metadata().map(|metadata| (file, metadata))
}

#[cfg(not(unix))]
fn open(path: &Path) -> io::Result<(File, Metadata)> {
    Ok((File::open(path)?, path.metadata()?))
}

fn read_regular(file: File, metadata: &Metadata) -> Result<Vec<u8>, ReadError> {
    if !metadata.is_file() {
        return Err(ReadError::Unreadable("it is not a regular file".to_owned()));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    // With the length known, reading takes one system call in place of four.
    file.take(metadata.len()).read_to_end(&mut bytes).map_err(read_error)?;
    Ok(bytes)
}

fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.len(), metadata.modified().ok())
}

fn read_error(error: io::Error) -> ReadError {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => ReadError::Missing,
        _ => ReadError::Unreadable(error.to_string()),
    }
}
