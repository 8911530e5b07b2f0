//! Which project a PATH belongs to.

use std::io;
use std::path::{Component, Path, PathBuf};

use iacfix_engine::SourcePathBuf;

/// The real path of the project's root, and `path` within it. `cwd` must be a real path.
///
/// The project is the nearest folder at or above `path` that holds `.git`. Failing that, it is the working directory if
/// that contains `path`, or else `path`'s own folder.
pub fn locate(path: &Path, cwd: &Path) -> io::Result<(PathBuf, SourcePathBuf)> {
    let as_named = absolute(path, cwd)?;
    // A link to a file keeps its own name, because the file belongs to the module that holds the link.
    let (folder, file) = match (as_named.metadata()?.is_dir(), as_named.parent(), as_named.file_name()) {
        (false, Some(parent), Some(name)) => (parent, Path::new(name)),
        _ => (as_named.as_path(), Path::new("")),
    };
    let real_folder = folder.canonicalize()?;
    let root = (folder.ancestors().chain(real_folder.ancestors()))
        .find(|ancestor| ancestor.join(".git").exists())
        .or((folder.starts_with(cwd) || real_folder.starts_with(cwd)).then_some(cwd))
        .unwrap_or(&real_folder);
    let real_root = root.canonicalize()?;
    let within = real_folder.strip_prefix(&real_root).or(folder.strip_prefix(root)).map_err(io::Error::other)?;
    let within =
        SourcePathBuf::from_path(within.join(file)).ok_or_else(|| io::Error::other("the name is not UTF-8"))?;
    Ok((real_root, SourcePathBuf::normalized(within.as_str())))
}

/// Resolves `..` as the system does, and leaves the links after it in place.
fn absolute(path: &Path, cwd: &Path) -> io::Result<PathBuf> {
    let mut absolute = cwd.to_owned();
    for component in path.components().filter(|component| *component != Component::CurDir) {
        absolute.push(component);
        if component == Component::ParentDir {
            absolute = absolute.canonicalize()?;
        }
    }
    Ok(absolute)
}
