//! Owns everything that the check of one module loads and works out, so that handles can be plain references.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use elsa::{FrozenMap, FrozenVec};
use iacfix_engine::{Document, FileError, ReadError, SourcePath, SourcePathBuf, Workspace, folder_of};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::arena::{Arena, Chunks};
use super::declaration::Declaration;
use super::eval::Budget;
use super::file::Outline;
use super::folder::Folder;
use super::indexes::Indexes;
use super::reads::Memo;
use super::{Deployment, Expr, File, FileKind, Module, Piece, Role, Site, Survey, Value, distinct};

pub struct Project<'p> {
    pub workspace: &'p Workspace,
    pub survey: &'p Survey,
    pub(super) arena: Arena<'p>,
    pub(super) budget: Budget,
    pub(super) indexes: Indexes<'p>,
    /// By the address of the folder.
    pub(super) modules: RefCell<FxHashMap<(usize, Role<'p>), Module<'p>>>,
    pub(super) unit_deployments: FrozenMap<String, Box<Deployment>>,
    documents: FrozenVec<Arc<Document>>,
    outlines: FrozenVec<Box<Outline>>,
    files: RefCell<FxHashMap<&'p str, &'p File<'p>>>,
    /// A folder by its path, or a file that is read as a module of its own.
    folders: FrozenMap<&'p str, Box<Folder<'p>>>,
    values: RefCell<FxHashMap<Site<'p>, &'p Memo<Value<'p>>>>,
    decoded: RefCell<FxHashMap<(*const str, &'static str), Option<Value<'p>>>>,
    errors: RefCell<BTreeSet<FileError>>,
}

impl<'p> Project<'p> {
    pub fn with<T>(workspace: &Workspace, survey: &Survey, work: impl for<'a> FnOnce(&'a Project<'a>) -> T) -> T {
        let chunks = Chunks::new();
        let project = Project {
            workspace,
            survey,
            arena: Arena::new(&chunks),
            budget: Budget::default(),
            indexes: Indexes::default(),
            modules: RefCell::default(),
            unit_deployments: FrozenMap::new(),
            documents: FrozenVec::new(),
            outlines: FrozenVec::new(),
            files: RefCell::default(),
            folders: FrozenMap::new(),
            values: RefCell::default(),
            decoded: RefCell::default(),
            errors: RefCell::default(),
        };
        work(&project)
    }

    /// The module in a folder, whoever calls it and whatever its inputs.
    pub fn open_module(&'p self, path: &SourcePath) -> Module<'p> {
        self.module(self.folder(path), Role::Open)
    }

    pub(super) fn var_file(&'p self, path: &SourcePath) -> Module<'p> {
        self.module(self.lone_file(path), Role::Open)
    }

    pub(super) fn terragrunt_unit(&'p self, path: &SourcePath) -> Module<'p> {
        self.terragrunt_file(path, self.file(path).path)
    }

    /// A file as it is read for a unit that includes it.
    pub(super) fn terragrunt_file(&'p self, path: &SourcePath, unit: &'p SourcePath) -> Module<'p> {
        self.module(self.lone_file(path), Role::Terragrunt { unit })
    }

    /// The declarations, anywhere in the project, that hold this text. Only their modules are outlined.
    pub fn sites_holding(&'p self, needle: &str) -> &'p [Site<'p>] {
        self.indexes.holding.get(needle.to_owned(), || {
            let files = self.survey.files_holding(needle, self.workspace);
            let sites = files.iter().flat_map(|file| self.open_module(folder_of(file)).sites_in(file));
            self.keep_all(&Vec::from_iter(sites.filter(|site| site.text().contains(needle))))
        })
    }

    /// The files that seem, by their text, to call the module in a folder.
    pub fn files_calling(&self, folder: &SourcePath) -> &'p [SourcePathBuf] {
        self.survey.calls(self.workspace).files_calling(folder)
    }

    pub fn has_text(&self, needle: &str) -> bool {
        !self.survey.files_holding(needle, self.workspace).is_empty()
    }

    /// Has all threads outline the modules that are about to be opened. It must not be called under a lock.
    pub fn outline_ahead<'a>(&self, folders: impl Iterator<Item = &'a SourcePath>) {
        let workspace = self.workspace;
        distinct(folders.map(SourcePath::as_str)).into_par_iter().for_each(|folder| {
            let files = workspace.files_in(SourcePath::new(folder));
            for path in files.iter().filter(|path| FileKind::of(path) == Some(FileKind::Module)) {
                _ = workspace.document(path).map(|document| _ = File::new(path, &document));
            }
        });
    }

    pub(super) fn folder(&'p self, path: &SourcePath) -> &'p Folder<'p> {
        self.folders.get(path.as_str()).unwrap_or_else(|| {
            let path = self.keep_text(path.as_str());
            self.folders.insert(path, Box::new(Folder::of_module(self, SourcePath::new(path))))
        })
    }

    fn lone_file(&'p self, path: &SourcePath) -> &'p Folder<'p> {
        self.folders.get(path.as_str()).unwrap_or_else(|| {
            let file = self.file(path);
            file.refusal().inspect(|cause| self.error(path, cause));
            self.folders.insert(file.path.as_str(), Box::new(Folder::new(folder_of(file.path), vec![file])))
        })
    }

    /// One that can't be read has no declarations, and says why.
    pub fn file(&'p self, path: &SourcePath) -> &'p File<'p> {
        let known = self.files.borrow().get(path.as_str()).copied();
        known.unwrap_or_else(|| {
            let path = SourcePath::new(self.keep_text(path.as_str()));
            let file = self.keep(match self.document(path) {
                Ok(document) => File::new(path, document),
                Err(cause) => {
                    File { path, text: "", outline: self.outlines.push_get(Box::new(Outline::refused(cause))) }
                }
            });
            self.files.borrow_mut().insert(path.as_str(), file);
            file
        })
    }

    /// A file as it once was.
    pub(super) fn revision(&'p self, path: &SourcePath, document: Arc<Document>) -> &'p File<'p> {
        self.keep(File::new(self.file(path).path, self.documents.push_get(document)))
    }

    /// A file that a function reads.
    pub fn data_file(&'p self, path: &SourcePath) -> Option<&'p File<'p>> {
        Some(self.data(path)?.0)
    }

    pub(super) fn template_file(&'p self, path: &SourcePath, module: Module<'p>) -> Option<Expr<'p>> {
        let (file, document) = self.data(path)?;
        let declaration = document.derived(|_| Declaration::of_template(file.text));
        declaration.item(file.text).as_ref().ok()?;
        Some(Site { module, file, declaration, bindings: None }.attribute()?.value())
    }

    fn data(&'p self, path: &SourcePath) -> Option<(&'p File<'p>, &'p Document)> {
        // A link could lead out of the project.
        let document = self.document(path).ok().filter(|_| self.survey.is_inside(path, self.workspace))?;
        let (path, text) = (SourcePath::new(self.keep_text(path.as_str())), document.text().ok()?);
        Some((self.keep(File { path, text, outline: self.outlines.push_get(Box::default()) }), document))
    }

    fn document(&'p self, path: &SourcePath) -> Result<&'p Document, ReadError> {
        Ok(self.documents.push_get(self.workspace.document(path)?))
    }

    pub(super) fn memo_of(&'p self, site: Site<'p>) -> &'p Memo<Value<'p>> {
        self.values.borrow_mut().entry(site).or_insert_with(|| self.keep(Memo::default()))
    }

    /// A whole file is decoded once, however many deployments read it.
    pub(super) fn decoded(
        &'p self,
        text: Value<'p>,
        format: &'static str,
        decode: impl FnOnce() -> Option<Value<'p>>,
    ) -> Option<Value<'p>> {
        let [Piece::Known(whole, _)] = text.pieces()[..] else { return decode() };
        let key = (std::ptr::from_ref(whole), format);
        let known = self.decoded.borrow().get(&key).copied();
        let value = known.unwrap_or_else(decode);
        self.decoded.borrow_mut().insert(key, value);
        value
    }

    /// Nothing in the arena is dropped, so what goes there must own nothing.
    pub fn keep<T>(&self, value: T) -> &'p T {
        const { assert!(!std::mem::needs_drop::<T>()) };
        self.arena.with_room(size_of::<T>()).alloc(value)
    }

    pub fn keep_all<T: Copy>(&self, values: &[T]) -> &'p [T] {
        self.arena.with_room(size_of_val(values)).alloc_slice_copy(values)
    }

    pub fn keep_text(&self, text: &str) -> &'p str {
        self.arena.with_room(text.len()).alloc_str(text)
    }

    pub(super) fn error(&self, path: &SourcePath, cause: impl ToString) {
        self.errors.borrow_mut().insert(FileError { path: path.to_owned(), message: cause.to_string() });
    }

    /// The files and blocks that were needed, and could not be read or parsed.
    pub fn take_errors(&self) -> BTreeSet<FileError> {
        self.errors.take()
    }
}
