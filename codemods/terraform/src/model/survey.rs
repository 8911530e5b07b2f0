//! Indexes of the whole project, which every unit of a run shares. Each is made by byte search, and only if asked for.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use elsa::sync::FrozenMap;
use iacfix_engine::{Document, SourcePath, SourcePathBuf, Workspace, folder_of};
use memchr::memmem;

use super::deployments::TerragruntUnits;
use super::privacy::fetched_folder;
use super::{Deployment, FileKind};
use crate::options::DeclaredDeployment;
use crate::plan::Plan;

#[derive(Default)]
pub struct Survey {
    pub(super) declared: Vec<DeclaredDeployment>,
    pub(super) plan: Option<Arc<Plan>>,
    pub(super) plan_root: OnceLock<SourcePathBuf>,
    listing: OnceLock<Listing>,
    documents: OnceLock<Vec<(SourcePathBuf, Arc<Document>)>>,
    calls: OnceLock<Calls>,
    /// Places in `documents`, by a text that they hold.
    holders: FrozenMap<String, Vec<usize>>,
    inside: FrozenMap<String, Box<bool>>,
    pub(super) units: OnceLock<TerragruntUnits>,
    pub(super) deployments: FrozenMap<String, Vec<Deployment>>,
}

#[derive(Default)]
pub(super) struct Listing {
    pub module_files: Vec<SourcePathBuf>,
    pub module_folders: BTreeSet<String>,
    pub var_files: Vec<SourcePathBuf>,
    pub unit_files: Vec<SourcePathBuf>,
}

#[derive(Default)]
pub(super) struct Calls {
    local: HashMap<String, Vec<SourcePathBuf>>,
    /// The first file with a remote source or a link that may lead to a folder, by that folder.
    fetching: HashMap<String, SourcePathBuf>,
    /// The files with a source that is computed.
    pub computing: Vec<SourcePathBuf>,
}

/// The `source` arguments of a document, as they are written.
struct Sources(Vec<String>);

impl Survey {
    pub fn new(declared: Vec<DeclaredDeployment>, plan: Option<Arc<Plan>>) -> Self {
        Self { declared, plan, ..Self::default() }
    }

    pub(super) fn listing(&self, workspace: &Workspace) -> &Listing {
        self.listing.get_or_init(|| {
            let mut listing = Listing::default();
            for path in workspace.all_files().iter() {
                match FileKind::of(path) {
                    Some(FileKind::Module) => listing.module_files.push(path.clone()),
                    Some(FileKind::Variables) => listing.var_files.push(path.clone()),
                    Some(FileKind::Terragrunt) => listing.unit_files.push(path.clone()),
                    None => {}
                }
            }
            listing.module_folders = listing.module_files.iter().map(|path| folder_of(path).to_string()).collect();
            listing
        })
    }

    pub(super) fn calls(&self, workspace: &Workspace) -> &Calls {
        self.calls.get_or_init(|| {
            let mut calls = Calls::default();
            for (path, document) in self.documents(workspace) {
                for source in &document.derived(Sources::new).0 {
                    if is_local_source(source) && !source.contains("${") {
                        let callers =
                            calls.local.entry(folder_of(path).join_normalized(source).into_string()).or_default();
                        callers.extend((callers.last() != Some(path)).then(|| path.clone()));
                    } else if source.contains("${") {
                        calls.computing.extend((calls.computing.last() != Some(path)).then(|| path.clone()));
                    } else if let Some(folder) = fetched_folder(source) {
                        calls.fetching.entry(folder.into_string()).or_insert_with(|| path.clone());
                    }
                }
            }
            for (folder, callers) in
                calls.local.iter().filter(|(folder, _)| !self.listing(workspace).module_folders.contains(*folder))
            {
                // Discovery follows no link to a folder, so a link is among those that seem to hold no module.
                let target = workspace.target(SourcePath::new(folder));
                if target != *folder {
                    calls.fetching.entry(target.into_string()).or_insert_with(|| callers[0].clone());
                }
            }
            calls
        })
    }

    pub(super) fn files_holding(&self, needle: &str, workspace: &Workspace) -> Vec<&SourcePathBuf> {
        self.holders_of(needle, workspace).iter().map(|&at| &self.documents(workspace)[at].0).collect()
    }

    fn holders_of(&self, needle: &str, workspace: &Workspace) -> &[usize] {
        self.holders.get(needle).unwrap_or_else(|| {
            let (finder, documents) = (memmem::Finder::new(needle), self.documents(workspace));
            // Many needles start alike, as `outputs.NAME` does, and few files hold the start.
            let candidates = match needle.split_inclusive('.').next().filter(|start| start.len() < needle.len()) {
                Some(start) => self.holders_of(start, workspace).to_vec(),
                None => (0..documents.len()).collect(),
            };
            let holders = candidates.into_iter().filter(|&at| finder.find(documents[at].1.bytes()).is_some());
            self.holders.insert(needle.to_owned(), holders.collect())
        })
    }

    pub(super) fn is_inside(&self, path: &SourcePath, workspace: &Workspace) -> bool {
        let find = || self.inside.insert(path.to_string(), Box::new(workspace.is_inside(path)));
        *self.inside.get(path.as_str()).unwrap_or_else(find)
    }

    /// Uses threads of its own: rayon's are waiting on this lock, and one that stole work here would deadlock.
    fn documents(&self, workspace: &Workspace) -> &[(SourcePathBuf, Arc<Document>)] {
        self.documents.get_or_init(|| {
            let (workspace, next) = (&workspace.unwatched(), AtomicUsize::new(0));
            let files = &self.listing(workspace).module_files;
            let work = || -> Vec<_> {
                let taken =
                    std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&at| at < files.len());
                let read = taken.filter_map(|at| Some((at, workspace.document(&files[at]).ok()?)));
                read.inspect(|(_, document)| _ = document.derived(Sources::new)).collect()
            };
            let threads = std::thread::available_parallelism().map_or(1, |count| count.get().min(8));
            let mut found = std::thread::scope(|scope| {
                let others: Vec<_> = (1..threads.min(files.len() / 64)).map(|_| scope.spawn(work)).collect();
                let own = work().into_iter();
                Vec::from_iter(own.chain(others.into_iter().flat_map(|it| it.join().expect("reading does not panic"))))
            });
            found.sort_unstable_by_key(|(at, _)| *at);
            found.into_iter().map(|(at, document)| (files[at].clone(), document)).collect()
        })
    }
}

impl Calls {
    /// The files that seem to call this folder by a relative path. The model confirms each.
    pub fn files_calling(&self, folder: &SourcePath) -> &[SourcePathBuf] {
        self.local.get(folder.as_str()).map_or(&[], Vec::as_slice)
    }

    pub fn file_fetching(&self, folder: &SourcePath) -> Option<&SourcePathBuf> {
        self.fetching.get(folder.as_str())
    }
}

impl Sources {
    fn new(document: &Document) -> Self {
        let bytes = document.bytes();
        let is_start =
            |at: &usize| !bytes[..*at].last().is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        let values = memmem::find_iter(bytes, "source").filter(is_start).filter_map(|at| {
            let rest = &bytes[at + "source".len()..];
            let rest = rest.strip_prefix(b"\"").unwrap_or(rest).trim_ascii_start();
            let rest = rest.strip_prefix(b"=").or(rest.strip_prefix(b":"))?.trim_ascii_start();
            match rest.strip_prefix(b"\"") {
                Some(quoted) => Some(str::from_utf8(&quoted[..memchr::memchr(b'"', quoted)?]).ok()?.to_owned()),
                // OpenTofu lets a source be computed.
                None => [&b"local."[..], b"var.", b"format("]
                    .iter()
                    .any(|it| rest.starts_with(it))
                    .then(|| "${}".to_owned()),
            }
        });
        Self(values.collect())
    }
}

pub(super) fn is_local_source(source: &str) -> bool {
    matches!(source.split('/').next(), Some("." | ".."))
}
