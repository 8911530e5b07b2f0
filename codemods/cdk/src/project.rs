//! The project's files: parsed once, and linked by their imports.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use elsa::FrozenMap;
use iacfix_engine::{ReadError, SourcePath, SourcePathBuf, Workspace, folder_of};
use iacfix_grammars::typescript::ast::{Import, Program, Span, Statement, StatementKind};
use iacfix_grammars::typescript::parse;
use memchr::{memchr2_iter, memmem};
use rayon::prelude::*;

use crate::aliases::Aliases;
use crate::apps::{Imports, Summary};
use crate::tree::Site;

pub const EXTENSIONS: [&str; 6] = ["ts", "mts", "cts", "js", "mjs", "cjs"];

pub struct File {
    pub path: SourcePathBuf,
    pub text: String,
    pub program: Arc<Program>,
    /// One level of indentation, once a fix has asked for it.
    pub step: OnceLock<String>,
}

impl File {
    pub fn source(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    pub fn is_typescript(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension.ends_with("ts"))
    }

    pub fn imports(&self) -> impl DoubleEndedIterator<Item = (&Statement, &Import)> {
        self.program.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Import(import) => Some((statement, &**import)),
            _ => None,
        })
    }
}

/// A piece of a file.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub file: &'a File,
    pub span: &'a Span,
}

impl<'a> Spot<'a> {
    pub fn site(self) -> Site<'a> {
        Site { path: &self.file.path, start: self.span.start, end: self.span.end }
    }
}

/// What the units of a run share.
#[derive(Default)]
pub struct Shared {
    imports: OnceLock<Imports>,
    /// For each folder, those of the nearest `tsconfig.json`.
    aliases: Mutex<HashMap<SourcePathBuf, Arc<Aliases>>>,
}

/// One app's view of the project.
pub struct Project<'s> {
    pub workspace: &'s Workspace,
    shared: &'s Shared,
    files: FrozenMap<SourcePathBuf, Box<File>>,
    /// The JSON files that have been read, or found missing.
    pub(crate) settings: FrozenMap<SourcePathBuf, Box<Option<serde_json::Value>>>,
    /// The files that could not be read, or whose damaged code was needed.
    errors: RefCell<BTreeMap<SourcePathBuf, String>>,
}

impl<'s> Project<'s> {
    pub fn new(workspace: &'s Workspace, shared: &'s Shared) -> Self {
        Self { workspace, shared, files: FrozenMap::new(), settings: FrozenMap::new(), errors: RefCell::default() }
    }

    pub fn file(&self, path: &SourcePath) -> Option<&File> {
        if let Some(file) = self.files.get(path) {
            return Some(file);
        }
        let text = self.text(path)?;
        let document = self.workspace.document(path).ok()?;
        let program = document.derived(|_| Arc::new(parse(&text))).clone();
        Some(
            self.files.insert(
                path.to_owned(),
                Box::new(File { path: path.to_owned(), text, program, step: OnceLock::new() }),
            ),
        )
    }

    /// `None` for a missing file, and with an error for an unreadable one.
    pub fn text(&self, path: &SourcePath) -> Option<String> {
        match self.workspace.text(path) {
            Ok(text) => return Some(text),
            Err(ReadError::Missing) => {}
            Err(error) => self.error(path, error.to_string()),
        }
        None
    }

    /// The project's file that a specifier names.
    pub fn imported(&self, from: &File, specifier: &str) -> Option<&File> {
        let aliases = self.aliases(folder_of(&from.path));
        self.file(&resolve(&from.path, specifier, &aliases, |path| self.workspace.exists(path))?)
    }

    /// The first call reads every source file.
    pub fn imports(&self) -> &'s Imports {
        let (workspace, shared) = (&self.workspace.unwatched(), self.shared);
        shared.imports.get_or_init(|| {
            let all = workspace.all_files();
            let is_known = |path: &SourcePath| all.binary_search_by(|known| SourcePath::cmp(known, path)).is_ok();
            let summary = |path: &SourcePathBuf| {
                let (aliases, mut summary) = (Project::new(workspace, shared).aliases(folder_of(path)), None);
                _ = workspace.skim(path, |bytes| {
                    let imports =
                        specifiers(bytes).filter_map(|specifier| resolve(path, specifier, &aliases, is_known));
                    summary = Some(Summary::new(path, bytes, imports.collect()));
                    false
                });
                summary
            };
            Imports::new(all.par_iter().filter(|path| is_source(path)).filter_map(summary).collect())
        })
    }

    pub fn error(&self, path: &SourcePath, message: String) {
        self.errors.borrow_mut().entry(path.to_owned()).or_insert(message);
    }

    pub fn errors(&self) -> BTreeMap<SourcePathBuf, String> {
        self.errors.borrow().clone()
    }

    fn aliases(&self, folder: &SourcePath) -> Arc<Aliases> {
        let known = || self.shared.aliases.lock().expect("nothing panics while it holds the lock");
        if let Some(aliases) = known().get(folder) {
            return aliases.clone();
        }
        let aliases = match folder.join("tsconfig.json") {
            config if self.workspace.exists(&config) => Arc::new(Aliases::read(self.workspace, &config)),
            _ if folder.as_str().is_empty() => Arc::default(),
            _ => self.aliases(folder_of(folder)),
        };
        known().insert(folder.to_owned(), aliases.clone());
        aliases
    }
}

pub fn is_source(path: &SourcePath) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.contains(&extension))
}

/// Tests build the same constructs many times over, in ways that are never deployed.
pub fn is_test(path: &SourcePath) -> bool {
    path.as_str().split(['/', '.']).any(|part| matches!(part, "test" | "tests" | "__tests__" | "spec"))
}

pub fn mentions(text: impl AsRef<[u8]>, markers: &[&str]) -> bool {
    markers.iter().any(|marker| memmem::find(text.as_ref(), marker.as_bytes()).is_some())
}

/// Every quoted text that could be a specifier. One that is not an import only costs a wasted parse.
fn specifiers(bytes: &[u8]) -> impl Iterator<Item = &str> {
    let quotes = || memchr2_iter(b'\'', b'"', bytes);
    let is_imported = |open: usize| {
        let before = bytes[..open].trim_ascii_end();
        bytes[open + 1] == b'.' || before.ends_with(b"from") || before.ends_with(b"require(")
    };
    let strings = quotes().zip(quotes().skip(1)).filter(move |&(open, close)| close - open < 256 && is_imported(open));
    strings.filter_map(|(open, close)| str::from_utf8(&bytes[open + 1..close]).ok())
}

fn resolve(
    from: &SourcePath,
    specifier: &str,
    aliases: &Aliases,
    exists: impl Fn(&SourcePath) -> bool,
) -> Option<SourcePathBuf> {
    match specifier.split('/').next() {
        Some("." | "..") => file_named(folder_of(from).join_normalized(specifier), &exists),
        _ => aliases.expand(specifier).into_iter().find_map(|named| file_named(named, &exists)),
    }
}

fn file_named(named: SourcePathBuf, exists: impl Fn(&SourcePath) -> bool) -> Option<SourcePathBuf> {
    // TypeScript imports a file by the name that it will have once compiled.
    let stem = if is_source(&named) { named.with_extension("") } else { named.clone() };
    let with_extensions = |stem: SourcePathBuf| EXTENSIONS.map(|extension| format!("{stem}.{extension}").into());
    let exact = named.extension().filter(|_| is_source(&named)).map(|extension| extension.replace("js", "ts"));
    let exact = exact.into_iter().flat_map(|extension| [named.with_extension(extension), named.clone()]);
    let mut candidates = exact.chain(with_extensions(stem)).chain(with_extensions(named.join("index")));
    candidates.find(|path| !path.starts_with("..") && exists(path))
}
