//! Which files of a project are its own source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::{Arc, Mutex, OnceLock, mpsc};

use iacfix_engine::{FileError, ReadError, SourcePath, SourcePathBuf, ancestry, folder_of};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder, WalkState};
use rustc_hash::FxHashMap;

use crate::config;
use crate::languages::is_source;
use crate::tree::Tree;

const SKIPPED_FOLDERS: [&str; 6] = [".git", ".terraform", ".terragrunt-cache", "node_modules", "cdk.out", "vendor"];
const COMPILED_FROM: [(&str, &str); 4] = [("js", "ts"), ("js", "tsx"), ("mjs", "mts"), ("cjs", "cts")];
const MAX_WALKERS: usize = 4;

pub struct Discovery {
    pub tree: Tree,
    /// The user asked for these, so they are not skipped, wherever they are.
    named: BTreeSet<SourcePathBuf>,
    /// For each folder met so far, the ignore files that apply in it, outermost first.
    ignore_files: Mutex<FxHashMap<String, IgnoreFiles>>,
    everything: OnceLock<Arc<Listing>>,
    links: OnceLock<BTreeMap<SourcePathBuf, Vec<SourcePathBuf>>>,
}

type IgnoreFiles = Arc<[Arc<Gitignore>]>;

#[derive(Default)]
pub struct Listing {
    /// Sorted.
    pub files: Arc<[SourcePathBuf]>,
    /// Those of the files that are symbolic links.
    links: Vec<SourcePathBuf>,
    /// The folders that hold an `iacfix.toml`, sorted.
    pub configured: Vec<SourcePathBuf>,
    pub errors: Vec<FileError>,
}

enum Found {
    File { path: SourcePathBuf, is_link: bool },
    Configured(SourcePathBuf),
    Error(FileError),
}

impl Discovery {
    pub fn new(tree: Tree, named: BTreeSet<SourcePathBuf>) -> Self {
        Self { tree, named, ignore_files: Mutex::default(), everything: OnceLock::new(), links: OnceLock::new() }
    }

    /// The source files at or under a named path. Only naming the root walks the whole project.
    pub fn under(&self, path: &SourcePath) -> Arc<Listing> {
        if path.as_str().is_empty() {
            self.everything().clone()
        } else if self.is_folder(path) {
            Arc::new(self.walk([path]))
        } else if is_source(path)
            && !self.tree.is_file(path)
            && let Err(error @ ReadError::Unreadable(_)) = self.tree.read(path)
        {
            // Such as a pipe. No folder lists it, so no language would come to read it.
            let errors = vec![FileError { path: path.to_owned(), message: error.to_string() }];
            Arc::new(Listing { errors, ..Listing::default() })
        } else {
            let files = is_source(path).then(|| path.to_owned()).into_iter().collect();
            Arc::new(Listing { files, ..Listing::default() })
        }
    }

    pub fn everything(&self) -> &Arc<Listing> {
        self.everything.get_or_init(|| {
            let is_skipped = |part| self.skips(part, self.is_folder(part)).is_some();
            let missed = self.named.iter().map(|path| &**path).filter(|path| ancestry(path).any(is_skipped));
            Arc::new(self.walk(missed.chain([SourcePath::new("")])))
        })
    }

    pub(crate) fn links_by_target(&self) -> &BTreeMap<SourcePathBuf, Vec<SourcePathBuf>> {
        self.links.get_or_init(|| {
            let mut by_target: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for link in &self.everything().links {
                if let Some(target) = self.tree.resolve(link) {
                    by_target.entry(target).or_default().push(link.clone());
                }
            }
            by_target
        })
    }

    /// Why discovery would not reach this file, worded to follow "which".
    pub fn why_skipped(&self, file: &SourcePath) -> Option<String> {
        ancestry(file).take_while(|part| !self.named.contains(*part)).find_map(|part| self.skips(part, part != file))
    }

    /// Whether a folder is skipped, and holds nothing that the user named.
    pub fn is_foreign(&self, folder: &SourcePath) -> bool {
        self.skips(folder, true).is_some() && !self.named.iter().any(|path| path.starts_with(folder))
    }

    /// Judges one entry of a folder, whatever is above it.
    fn skips(&self, path: &SourcePath, is_folder: bool) -> Option<String> {
        let name = path.as_str().rsplit('/').next().filter(|name| !name.is_empty())?;
        let is_compiled_from = |&(compiled, source): &(&str, &str)| {
            name.ends_with(compiled)
                && path.extension() == Some(compiled)
                && self.tree.is_file(&path.with_extension(source))
        };
        if is_folder && SKIPPED_FOLDERS.contains(&name) {
            Some(format!("is in {name}"))
        } else if !is_folder && [".d.ts", ".d.mts", ".d.cts"].iter().any(|ending| name.ends_with(ending)) {
            Some("is a declaration file".to_owned())
        } else if !is_folder && COMPILED_FROM.iter().any(is_compiled_from) {
            Some("is compiled from TypeScript".to_owned())
        } else {
            self.is_ignored(path, is_folder).then(|| "is ignored by git".to_owned())
        }
    }

    fn is_folder(&self, path: &SourcePath) -> bool {
        path.to_path(&self.tree.root).is_dir()
    }

    fn is_ignored(&self, path: &SourcePath, is_folder: bool) -> bool {
        let (files, on_disk) = (self.ignore_files(folder_of(path)), self.tree.root.join(path.as_str()));
        let mut verdicts = files.iter().rev().map(|file| file.matched(&on_disk, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }

    /// The walker could read these itself, but it would follow a link out of an untrusted project, or wait on a pipe.
    fn ignore_files(&self, folder: &SourcePath) -> IgnoreFiles {
        let known = || self.ignore_files.lock().expect("nothing panics under this lock");
        if let Some(files) = known().get(folder.as_str()) {
            return files.clone();
        }
        let mut files = match folder.parent() {
            Some(parent) => self.ignore_files(parent),
            None => self.read_ignore_file(folder, ".git/info/exclude").into_iter().collect(),
        };
        if let Some(own) = self.read_ignore_file(folder, ".gitignore") {
            files = files.iter().cloned().chain([own]).collect();
        }
        known().insert(folder.as_str().to_owned(), files.clone());
        files
    }

    fn read_ignore_file(&self, folder: &SourcePath, name: &str) -> Option<Arc<Gitignore>> {
        let bytes = self.tree.read(&folder.join(name)).ok()?;
        let mut builder = GitignoreBuilder::new(folder.to_path(&self.tree.root));
        for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
            // Like git, pass over a pattern that makes no sense.
            builder.add_line(None, line).ok();
        }
        builder.build().ok().filter(|file| !file.is_empty()).map(Arc::new)
    }

    /// Runs on threads of its own, because rayon's may all be waiting for the result.
    fn walk<'p>(&self, starts: impl IntoIterator<Item = &'p SourcePath>) -> Listing {
        let (sender, receiver) = mpsc::channel();
        let mut walker = WalkBuilder::from_iter(starts.into_iter().filter_map(|start| self.tree.reach(start)));
        walker.standard_filters(false).threads(rayon::current_num_threads().min(MAX_WALKERS));
        walker.build_parallel().run(|| {
            Box::new(|entry| {
                let send = |found| sender.send(found).expect("the receiver outlives the walk");
                match entry {
                    Ok(entry) => return self.visit(&entry, send),
                    Err(error) => send(Found::Error(self.walk_error(&error))),
                }
                WalkState::Continue
            })
        });

        let (mut files, mut listing) = (Vec::new(), Listing::default());
        for found in receiver.try_iter() {
            match found {
                Found::File { path, is_link } => {
                    listing.links.extend(is_link.then(|| path.clone()));
                    files.push(path);
                }
                Found::Configured(folder) => listing.configured.push(folder),
                Found::Error(error) => listing.errors.push(error),
            }
        }
        for paths in [&mut files, &mut listing.links, &mut listing.configured] {
            paths.sort_unstable();
            paths.dedup();
        }
        Listing { files: files.into(), ..listing }
    }

    fn visit(&self, entry: &DirEntry, send: impl Fn(Found)) -> WalkState {
        let Some(kind) = entry.file_type() else { return WalkState::Continue };
        if entry.file_name() == config::FILE_NAME {
            send(Found::Configured(folder_of(&self.lossy(entry.path())).to_owned()));
        }
        if !kind.is_dir() && !is_source(SourcePath::new(&entry.file_name().to_string_lossy())) {
            return WalkState::Continue;
        }
        let path = self.lossy(entry.path());
        if entry.depth() > 0 && self.skips(&path, kind.is_dir()).is_some() {
            return WalkState::Skip;
        }
        if kind.is_file() && entry.path().to_str().is_none() && self.tree.within(entry.path()).is_none() {
            send(Found::Error(FileError { path, message: "the name is not UTF-8".to_owned() }));
        } else if kind.is_file() || kind.is_symlink() && self.tree.is_file(&path) {
            send(Found::File { path, is_link: entry.path_is_symlink() });
        }
        WalkState::Continue
    }

    fn walk_error(&self, error: &ignore::Error) -> FileError {
        match error {
            ignore::Error::WithDepth { err, .. } => self.walk_error(err),
            ignore::Error::WithPath { path, err } => FileError { path: self.lossy(path), ..self.walk_error(err) },
            _ => FileError { path: SourcePathBuf::new(), message: format!("cannot read the folder: {error}") },
        }
    }

    fn lossy(&self, on_disk: &Path) -> SourcePathBuf {
        let (whole, root) = (on_disk.to_string_lossy(), self.tree.root.to_string_lossy());
        let within = whole.strip_prefix(&*root).unwrap_or(&whole);
        within.trim_start_matches(MAIN_SEPARATOR).replace(MAIN_SEPARATOR, "/").into()
    }
}
