//! The project as rules see it: each file read once, and pending changes laid over them.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{Change, Document, ReadError, SourcePath, SourcePathBuf, Storage, folder_of};

/// Clones share all that has been read and derived. One serves a run, or an editor for as long as it is open.
#[derive(Clone)]
pub struct Workspace {
    storage: Arc<dyn Storage>,
    cache: Arc<Cache>,
    pending: Arc<Pending>,
    reads: Option<Arc<Mutex<FxHashSet<PathHash>>>>,
}

/// Stands for a path in the lists of what each unit read, which are long and much alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PathHash(u64);

impl PathHash {
    pub fn of(path: &SourcePath) -> Self {
        Self(FxBuildHasher.hash_one(path))
    }
}

type Loaded = Result<Arc<Document>, ReadError>;

#[derive(Default)]
struct Cache {
    /// A slot is filled outside the lock, so that threads read different files at once, and never one twice.
    documents: Mutex<FxHashMap<SourcePathBuf, Arc<OnceLock<Loaded>>>>,
    folders: Mutex<FxHashMap<SourcePathBuf, Arc<[SourcePathBuf]>>>,
    /// An editor's files that the storage does not have yet.
    unsaved: Mutex<BTreeSet<SourcePathBuf>>,
}

#[derive(Default, Clone)]
struct Pending {
    changes: BTreeMap<SourcePathBuf, Change>,
    /// Under every name of each changed file.
    documents: FxHashMap<SourcePathBuf, Arc<Document>>,
    created: Vec<SourcePathBuf>,
}

impl Workspace {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self::sharing(Arc::new(storage))
    }

    pub fn sharing(storage: Arc<dyn Storage>) -> Self {
        Self { storage, cache: Arc::default(), pending: Arc::default(), reads: None }
    }

    pub fn document(&self, path: &SourcePath) -> Loaded {
        self.note_read(path);
        if let Some(changed) = self.pending.documents.get(path) {
            return Ok(changed.clone());
        }
        self.slot(path).get_or_init(|| self.load(path)).clone()
    }

    /// A copy of the file as saved, with its byte order mark and line endings.
    pub fn text(&self, path: &SourcePath) -> Result<String, ReadError> {
        self.document(path)?.text().map(str::to_owned)
    }

    /// Whether `is_wanted` accepts the file, which is remembered only then. For searches through much that is not.
    pub fn skim(&self, path: &SourcePath, is_wanted: impl FnOnce(&[u8]) -> bool) -> Result<bool, ReadError> {
        if self.pending.documents.contains_key(path) || lock(&self.cache.documents).contains_key(path) {
            return Ok(is_wanted(self.document(path)?.bytes()));
        }
        self.note_read(path);
        let bytes = self.storage.read(path)?;
        let wanted = is_wanted(&bytes);
        if wanted {
            self.slot(path).get_or_init(|| Ok(Arc::new(Document::new(bytes))));
        }
        Ok(wanted)
    }

    /// Whether the project has a file of any kind at this path.
    pub fn exists(&self, path: &SourcePath) -> bool {
        !self.new_files(|new| new == path).is_empty() || self.storage.exists(path)
    }

    /// Every file directly in a folder, sorted, whether or not discovery would skip it.
    pub fn files_in(&self, folder: &SourcePath) -> Arc<[SourcePathBuf]> {
        let known = lock(&self.cache.folders).get(folder).cloned();
        let stored = known.unwrap_or_else(|| {
            let files: Arc<[_]> = self.storage.files_in(folder).into();
            lock(&self.cache.folders).insert(folder.to_owned(), files.clone());
            files
        });
        with_created(stored, self.new_files(|path| folder_of(path) == folder))
    }

    /// Every source file that discovery finds in the project, sorted. The first call may walk the whole tree.
    pub fn all_files(&self) -> Arc<[SourcePathBuf]> {
        with_created(self.storage.all_files(), self.new_files(|_| true))
    }

    /// See [`Storage::target`].
    pub fn target(&self, path: &SourcePath) -> SourcePathBuf {
        self.storage.target(path)
    }

    /// See [`Storage::is_inside`].
    pub fn is_inside(&self, path: &SourcePath) -> bool {
        self.storage.is_inside(path)
    }

    /// See [`Storage::links_to`].
    pub fn links_to(&self, target: &SourcePath) -> Vec<SourcePathBuf> {
        self.storage.links_to(target)
    }

    /// See [`Storage::protection`].
    pub fn protection(&self, path: &SourcePath) -> Option<String> {
        self.storage.protection(path)
    }

    /// This workspace with more changes on top. It stays as it is itself.
    pub fn with(&self, changes: impl IntoIterator<Item = Change>) -> Self {
        let mut next = self.clone();
        changes.into_iter().for_each(|change| next.apply(change));
        next
    }

    pub(crate) fn apply(&mut self, change: Change) {
        let document = Arc::new(Document::sharing(change.after.clone()));
        let names = self.links_to(&change.path).into_iter().chain([change.path.clone()]);
        let pending = Arc::make_mut(&mut self.pending);
        pending.documents.extend(names.map(|name| (name, document.clone())));
        pending.created.extend(change.before.is_none().then(|| change.path.clone()));
        change.add_to(&mut pending.changes);
    }

    /// What differs from the storage, in path order.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.pending.changes.values().filter(|change| !change.is_empty())
    }

    pub(crate) fn change_to(&self, path: &SourcePath) -> Option<&Change> {
        self.pending.changes.get(path)
    }

    /// Takes this text for the file's, as an editor does for a buffer that is not saved.
    pub fn set_text(&self, path: &SourcePath, text: String) {
        let slot = Arc::new(OnceLock::from(Ok(Arc::new(Document::new(text.into_bytes())))));
        let names = self.names_of(path);
        lock(&self.cache.documents).extend(names.into_iter().map(|name| (name, slot.clone())));
        if !self.storage.exists(path) {
            lock(&self.cache.unsaved).insert(path.to_owned());
        }
    }

    /// Has the file, and its folder's list, read again when next needed.
    pub fn forget(&self, path: &SourcePath) {
        for name in self.names_of(path) {
            lock(&self.cache.documents).remove(&name);
        }
        lock(&self.cache.unsaved).remove(path);
        lock(&self.cache.folders).remove(folder_of(path));
    }

    /// What `work` gives, and the files that it read.
    pub(crate) fn watching<T>(&self, work: impl FnOnce(&Self) -> T) -> (T, FxHashSet<PathHash>) {
        let reads = Arc::<Mutex<FxHashSet<_>>>::default();
        let result = work(&Self { reads: Some(reads.clone()), ..self.clone() });
        (result, std::mem::take(&mut lock(&reads)))
    }

    /// For an index that no fix can outdate: what is read through this view calls for no second check.
    pub fn unwatched(&self) -> Self {
        Self { reads: None, ..self.clone() }
    }

    fn new_files(&self, is_wanted: impl Fn(&SourcePath) -> bool) -> Vec<SourcePathBuf> {
        self.pending.created.iter().chain(&*lock(&self.cache.unsaved)).filter(|it| is_wanted(it)).cloned().collect()
    }

    /// A file, and the links that share its text.
    fn names_of(&self, path: &SourcePath) -> Vec<SourcePathBuf> {
        let target = self.target(path);
        self.links_to(&target).into_iter().chain([target, path.to_owned()]).collect()
    }

    fn note_read(&self, path: &SourcePath) {
        if let Some(reads) = &self.reads {
            lock(reads).insert(PathHash::of(path));
        }
    }

    fn slot(&self, path: &SourcePath) -> Arc<OnceLock<Loaded>> {
        let mut documents = lock(&self.cache.documents);
        let known = documents.get(path).cloned();
        known.unwrap_or_else(|| documents.entry(path.to_owned()).or_default().clone())
    }

    fn load(&self, path: &SourcePath) -> Loaded {
        Ok(Arc::new(Document::new(self.storage.read(path)?)))
    }
}

fn with_created(stored: Arc<[SourcePathBuf]>, mut files: Vec<SourcePathBuf>) -> Arc<[SourcePathBuf]> {
    if files.is_empty() {
        return stored;
    }
    files.extend_from_slice(&stored);
    files.sort();
    files.dedup();
    files.into()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics under these locks")
}
