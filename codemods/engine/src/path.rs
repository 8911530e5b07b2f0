//! Paths within a project.
//!
//! `relative_path` does the arithmetic. It also splits both paths at every comparison, which was a tenth of a large run.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use ref_cast::RefCast;
use relative_path::{RelativePath, RelativePathBuf};
use serde::{Deserialize, Serialize};

/// A normalised, `/`-separated path from the project's root. The root itself is the empty path.
#[derive(RefCast, PartialEq, Eq, Hash, Serialize)]
#[repr(transparent)]
pub struct SourcePath(str);

#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourcePathBuf(String);

impl SourcePath {
    pub fn new(text: &(impl AsRef<str> + ?Sized)) -> &Self {
        Self::ref_cast(text.as_ref())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.parts().iter()
    }

    pub fn parent(&self) -> Option<&Self> {
        (!self.0.is_empty()).then(|| folder_of(self))
    }

    pub fn file_name(&self) -> Option<&str> {
        self.parts().file_name()
    }

    pub fn extension(&self) -> Option<&str> {
        self.parts().extension()
    }

    pub fn with_extension(&self, extension: impl AsRef<str>) -> SourcePathBuf {
        self.parts().with_extension(extension).into_string().into()
    }

    /// For a name, or a path that is normalised too.
    pub fn join(&self, inner: impl AsRef<str>) -> SourcePathBuf {
        self.parts().join(inner.as_ref()).into_string().into()
    }

    pub fn join_normalized(&self, other: impl AsRef<str>) -> SourcePathBuf {
        self.parts().join_normalized(other.as_ref()).into_string().into()
    }

    /// The way from this folder to another path.
    pub fn relative(&self, other: &Self) -> SourcePathBuf {
        self.parts().relative(other.parts()).into_string().into()
    }

    pub fn starts_with(&self, folder: impl AsRef<str>) -> bool {
        self.strip_prefix(folder).is_some()
    }

    pub fn strip_prefix(&self, folder: impl AsRef<str>) -> Option<&Self> {
        let rest = self.0.strip_prefix(folder.as_ref())?;
        rest.strip_prefix('/').or((rest.is_empty() || folder.as_ref().is_empty()).then_some(rest)).map(Self::new)
    }

    pub fn to_path(&self, root: impl AsRef<Path>) -> PathBuf {
        self.parts().to_path(root)
    }

    /// With each `..` taking a part off the root.
    pub fn to_logical_path(&self, root: impl AsRef<Path>) -> PathBuf {
        self.parts().to_logical_path(root)
    }

    fn parts(&self) -> &RelativePath {
        RelativePath::new(&self.0)
    }
}

impl SourcePathBuf {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn normalized(text: &str) -> Self {
        Self(RelativePath::new(text).normalize().into_string())
    }

    /// `None` for a path that is absolute, or is not UTF-8.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        RelativePathBuf::from_path(path).ok().map(|path| Self(path.into_string()))
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

pub fn folder_of(path: &SourcePath) -> &SourcePath {
    SourcePath::new(&path.0[..memchr::memrchr(b'/', path.0.as_bytes()).unwrap_or(0)])
}

/// A path and the folders above it, up to the project's root.
pub fn ancestry(path: &SourcePath) -> impl Iterator<Item = &SourcePath> {
    std::iter::successors(Some(path), |path| path.parent())
}

/// Part by part, so that all that is in a folder comes right after it.
impl Ord for SourcePath {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.0.as_bytes(), other.0.as_bytes());
        let words = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
        let start = words.take_while(|(a, b)| a == b).count() * 8;
        let shared = start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count();
        let rank = |path: &[u8]| path.get(shared).map(|&byte| (byte != b'/', byte));
        rank(a).cmp(&rank(b))
    }
}

impl Ord for SourcePathBuf {
    fn cmp(&self, other: &Self) -> Ordering {
        SourcePath::cmp(self, other)
    }
}

macro_rules! like_text {
    ($($type:ty),*) => {$(
        impl PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl AsRef<str> for $type {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.0, f)
            }
        }
    )*};
}

like_text!(SourcePath, SourcePathBuf);

macro_rules! equal_as_text {
    ($($left:ty => $($right:ty),*;)*) => {$($(
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                self.as_str() == AsRef::<str>::as_ref(other)
            }
        }
    )*)*};
}

equal_as_text! {
    SourcePath => str, String, SourcePathBuf;
    &SourcePath => SourcePathBuf;
    SourcePathBuf => str, &str, String, SourcePath, &SourcePath;
}

impl Deref for SourcePathBuf {
    type Target = SourcePath;

    fn deref(&self) -> &SourcePath {
        SourcePath::new(&self.0)
    }
}

impl Borrow<SourcePath> for SourcePathBuf {
    fn borrow(&self) -> &SourcePath {
        self
    }
}

impl ToOwned for SourcePath {
    type Owned = SourcePathBuf;

    fn to_owned(&self) -> SourcePathBuf {
        self.into()
    }
}

impl From<String> for SourcePathBuf {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl<T: AsRef<str> + ?Sized> From<&T> for SourcePathBuf {
    fn from(text: &T) -> Self {
        Self(text.as_ref().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compares_and_splits_as_the_parts_do() {
        let ends = ["", "/a", "/a/b", "/a-b", "/a.b/c", "/ab", "/é"];
        let paths = ["", "a", "eleven/bytes", "eleven/bytes!"].map(|start| ends.map(|end| format!("{start}{end}")));
        let paths = Vec::from_iter(paths.iter().flatten().map(|path| SourcePath::new(path.trim_start_matches('/'))));
        for (a, b) in paths.iter().flat_map(|a| paths.iter().map(move |b| (a, b))) {
            assert_eq!(a.cmp(b), a.parts().cmp(b.parts()), "{a} {b}");
            assert_eq!(a.strip_prefix(b).map(SourcePath::parts), a.parts().strip_prefix(b.parts()).ok(), "{a} {b}");
            assert_eq!(a.parent().map(SourcePath::parts), a.parts().parent());
        }
    }
}
