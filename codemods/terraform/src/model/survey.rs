//! Questions about the whole project, answered by byte search, at most once a run and only if asked.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use iacfix_engine::{SourcePath, SourcePathBuf, Sources, folder_of};
use memchr::memmem;

use super::folder::is_terraform;

#[derive(Default)]
pub struct Survey {
    callers: OnceLock<HashMap<SourcePathBuf, BTreeSet<SourcePathBuf>>>,
    holders: Mutex<HashMap<&'static str, Arc<[SourcePathBuf]>>>,
}

impl Survey {
    /// The files that seem to call this folder as a module. The model confirms each.
    pub fn callers_of(
        &self,
        folder: &SourcePath,
        sources: &dyn Sources,
    ) -> impl Iterator<Item = &SourcePathBuf> + use<'_> {
        let callers = self.callers.get_or_init(|| {
            let finder = memmem::Finder::new("source");
            let mut callers: HashMap<_, BTreeSet<_>> = HashMap::new();
            let calls = scan(sources, |path, bytes| {
                let relative = finder.find_iter(bytes).filter_map(|at| relative_source(&bytes[at + "source".len()..]));
                relative.map(|source| (folder_of(path).join_normalized(source), path.to_owned())).collect()
            });
            for (callee, file) in calls {
                callers.entry(callee).or_default().insert(file);
            }
            callers
        });
        callers.get(folder).into_iter().flatten()
    }

    pub fn files_holding(&self, needle: &'static str, sources: &dyn Sources) -> Arc<[SourcePathBuf]> {
        let holds = |path: &SourcePath, bytes: &[u8]| {
            Vec::from_iter(memmem::find(bytes, needle.as_bytes()).map(|_| path.to_owned()))
        };
        let mut holders = self.holders.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        holders.entry(needle).or_insert_with(|| scan(sources, holds).into()).clone()
    }
}

/// The path in ` = "./path"`.
fn relative_source(after_keyword: &[u8]) -> Option<&str> {
    let quoted = after_keyword.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start().strip_prefix(b"\"")?;
    let source = str::from_utf8(&quoted[..memchr::memchr(b'"', quoted)?]).ok()?;
    is_local_source(source).then_some(source)
}

pub(super) fn is_local_source(source: &str) -> bool {
    matches!(source.split('/').next(), Some("." | ".."))
}

/// Uses threads of its own: rayon's are waiting on the caller's lock, and one that stole work here would deadlock.
fn scan<T: Send>(sources: &dyn Sources, search: impl Fn(&SourcePath, &[u8]) -> Vec<T> + Sync) -> Vec<T> {
    let all = sources.all_files();
    let files: Vec<_> = all.iter().filter(|path| is_terraform(path)).collect();
    let threads = std::thread::available_parallelism().map_or(1, |count| count.get().min(8));
    let search_all = |files: &[&SourcePathBuf]| -> Vec<T> {
        files.iter().flat_map(|path| search(path, &sources.bytes(path).unwrap_or_default())).collect()
    };
    std::thread::scope(|scope| {
        let shares = files.chunks(files.len().div_ceil(threads).max(64));
        let workers: Vec<_> = shares.map(|share| scope.spawn(|| search_all(share))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a byte search does not panic")).collect()
    })
}
