//! Finds a package's declarations by name, reading as few of its files as it can.

use std::cell::RefCell;
use std::cmp::Reverse;

use elsa::FrozenMap;
use iacfix_engine::{FileError, SourcePath, SourcePathBuf, Workspace, folder_of};
use memchr::memmem;
use rustc_hash::FxHashMap;

use super::{File, Item};

pub fn is_source(path: &SourcePath) -> bool {
    path.as_str().ends_with(".go")
}

/// Every folder that holds one of these files in Go, some more than once.
pub fn source_folders(files: &[SourcePathBuf]) -> Vec<&SourcePath> {
    let mut folders: Vec<_> = files.iter().filter(|path| is_source(path)).map(|path| folder_of(path)).collect();
    folders.dedup();
    folders
}

/// Each folder with its files, both in order.
pub fn by_folder<'f>(
    files: impl IntoIterator<Item = &'f SourcePathBuf>,
) -> Vec<(&'f SourcePath, Vec<&'f SourcePathBuf>)> {
    let mut files: Vec<_> = files.into_iter().map(|path| (folder_of(path), path)).collect();
    files.sort();
    files.dedup();
    let folders = files.chunk_by(|a, b| a.0 == b.0);
    folders.map(|files| (files[0].0, files.iter().map(|&(_, path)| path).collect())).collect()
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Package {
    pub folder: SourcePathBuf,
    /// A folder's `package x_test` is a package of its own.
    pub is_external_test: bool,
}

impl Package {
    pub fn in_folder(folder: &SourcePath) -> Self {
        Self { folder: folder.to_owned(), is_external_test: false }
    }

    pub fn of(file: &File) -> Self {
        let is_external_test = file.path.as_str().ends_with("_test.go") && file.package_name().ends_with("_test");
        Self { folder: folder_of(&file.path).to_owned(), is_external_test }
    }

    fn includes(&self, file: &File) -> bool {
        *self == Self::of(file) && !file.is_script()
    }
}

/// The files that one thread is using.
pub struct Program<'s> {
    pub workspace: &'s Workspace,
    files: FrozenMap<SourcePathBuf, Box<Result<File, FileError>>>,
    listings: FrozenMap<SourcePathBuf, Vec<Listed>>,
    /// The file that declares each package's receiver and name.
    homes: RefCell<FxHashMap<String, Option<SourcePathBuf>>>,
}

impl<'s> Program<'s> {
    pub fn new(workspace: &'s Workspace) -> Self {
        Self { workspace, files: FrozenMap::new(), listings: FrozenMap::new(), homes: RefCell::default() }
    }

    pub fn file(&self, path: &SourcePath) -> Result<&File, FileError> {
        let read = || {
            let file = self.workspace.document(path).and_then(|document| File::new(path.to_owned(), document));
            Box::new(file.map_err(|error| FileError { path: path.to_owned(), message: error.to_string() }))
        };
        let file = self.files.get(path).unwrap_or_else(|| self.files.insert(path.to_owned(), read()));
        file.as_ref().map_err(Clone::clone)
    }

    pub fn paths_in(&self, folder: &SourcePath) -> impl Iterator<Item = &SourcePathBuf> + use<'_, 's> {
        self.listing(folder).iter().map(|listed| &listed.path)
    }

    fn listing(&self, folder: &SourcePath) -> &[Listed] {
        self.listings.get(folder).unwrap_or_else(|| {
            let paths = self.workspace.files_in(folder);
            self.listings.insert(folder.to_owned(), paths.iter().filter(|it| is_source(it)).map(Listed::new).collect())
        })
    }

    /// The files of a package that can be read.
    pub fn files_of<'p>(&'p self, package: &Package) -> impl Iterator<Item = &'p File> {
        let files = self.paths_in(&package.folder).filter_map(|path| self.file(path).ok());
        files.filter(|file| package.includes(file))
    }

    /// What a name means at the top level of a file.
    pub fn find_from<'p>(
        &'p self,
        file: &'p File,
        receiver: Option<&str>,
        name: &str,
    ) -> Result<Option<Item<'p>>, FileError> {
        file.find(receiver, name).map_or_else(|| self.find(&Package::of(file), receiver, name), |item| Ok(Some(item)))
    }

    /// The declaration of a name, or with `receiver` of that type's method.
    pub fn find(&self, package: &Package, receiver: Option<&str>, name: &str) -> Result<Option<Item<'_>>, FileError> {
        let key = format!("{}:{}:{}.{name}", package.folder, package.is_external_test, receiver.unwrap_or_default());
        if let Some(home) = self.homes.borrow().get(&key) {
            return home.as_ref().map_or(Ok(None), |path| Ok(self.file(path)?.find(receiver, name)));
        }
        let found = self.search(package, receiver, name)?;
        self.homes.borrow_mut().insert(key, found.map(|item| item.file.path.clone()));
        Ok(found)
    }

    fn search(&self, package: &Package, receiver: Option<&str>, name: &str) -> Result<Option<Item<'_>>, FileError> {
        let (listing, subject) = (self.listing(&package.folder), receiver.unwrap_or(name).to_lowercase());
        let (mut likely, rest): (Vec<_>, Vec<_>) =
            listing.iter().partition(|listed| subject.starts_with(&listed.topic));
        let suits = |listed: &Listed| listed.path.as_str().ends_with("_types.go") == receiver.is_none();
        likely.sort_by_key(|listed| Reverse((listed.topic.len(), suits(listed))));
        let may_hold =
            |path| self.workspace.skim(path, |it| memmem::find(it, name.as_bytes()).is_some()).unwrap_or(true);
        let mut unreadable = None;
        for Listed { path, .. } in likely.into_iter().chain(rest) {
            match self.file(path) {
                Ok(file) => {
                    if let Some(item) = file.find(receiver, name).filter(|_| package.includes(file)) {
                        return Ok(Some(item));
                    }
                }
                Err(error) => unreadable = unreadable.or(may_hold(path).then_some(error)),
            }
        }
        unreadable.map_or(Ok(None), Err)
    }
}

struct Listed {
    path: SourcePathBuf,
    /// `role` for `zz_role_types.go`, which is the place to try first for `RoleSpec`.
    topic: String,
}

impl Listed {
    fn new(path: &SourcePathBuf) -> Self {
        let name = path.as_str().rsplit('/').next().unwrap_or_default().trim_end_matches(".go");
        Self { path: path.clone(), topic: name.trim_start_matches("zz_").split('_').next().unwrap_or_default().into() }
    }
}
