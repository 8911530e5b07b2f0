//! One Go file, parsed a declaration at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use iacfix_engine::{Document, FileError, ReadError, SourcePathBuf};
use iacfix_grammars::go::{Declaration, Keyword, Struct, StructField, Syntax, imports, outline, structs, validate};
use iacfix_grammars::{Node, SyntaxError, Tree};
use memchr::memmem;
use rustc_hash::FxHashMap;

/// About this many searches of a text take as long as outlining it.
const SEARCHES_PER_OUTLINE: usize = 20;

pub struct File {
    pub path: SourcePathBuf,
    document: Arc<Document>,
    outline: Arc<Outline>,
}

/// What is known of one revision of a file. Its document keeps it, for all threads and passes.
#[derive(Default)]
struct Outline {
    entries: OnceLock<Vec<Entry>>,
    imports: OnceLock<Vec<(Option<String>, String)>>,
    by_name: OnceLock<FxHashMap<String, Vec<usize>>>,
    /// How often a name was looked for before there was `by_name`.
    questions: AtomicUsize,
}

struct Entry {
    declaration: Declaration,
    tree: OnceLock<Result<Tree, SyntaxError>>,
    validity: OnceLock<Result<(), SyntaxError>>,
    structs: OnceLock<Vec<Struct>>,
}

impl File {
    pub fn new(path: SourcePathBuf, document: Arc<Document>) -> Result<Self, ReadError> {
        document.text()?;
        Ok(Self { path, outline: document.derived(|_| Arc::<Outline>::default()).clone(), document })
    }

    pub fn text(&self) -> &str {
        self.document.text().expect("the text was read when the file was made")
    }

    pub fn holds(&self, text: &str) -> bool {
        memmem::find(self.text().as_bytes(), text.as_bytes()).is_some()
    }

    pub fn package_name(&self) -> &str {
        let clause = outline(self.text()).next().filter(|first| first.keyword == Some(Keyword::Package));
        clause.and_then(|clause| clause.names(self.text()).pop()).unwrap_or_default()
    }

    /// Without a sound `package` clause, nothing can be added to its package.
    pub fn validate_package_clause(&self) -> Result<(), FileError> {
        match self.items().next() {
            Some(clause) if clause.keyword() == Some(Keyword::Package) => clause.validate(),
            first => Err(self.error(SyntaxError::invalid_at(self.text(), first.map_or(0, |it| it.range().start)))),
        }
    }

    /// Each import's alias, if it has one, and path.
    pub fn imports(&self) -> impl Iterator<Item = (Option<&str>, &str)> {
        let find = || imports(self.text()).map(|(alias, path)| (alias.map(Into::into), path.into())).collect();
        self.outline.imports.get_or_init(find).iter().map(|(alias, path)| (alias.as_deref(), path.as_str()))
    }

    /// What follows `//go:build`.
    pub fn build_constraint(&self) -> Option<&str> {
        let head = self.text()[..outline(self.text()).next()?.range.start].trim_start_matches('\u{feff}');
        head.lines().find_map(|line| line.strip_prefix("//go:build ")).map(str::trim)
    }

    /// Whether this is a program for `go run`, which is no part of the package in its folder.
    pub fn is_script(&self) -> bool {
        self.build_constraint() == Some("ignore")
    }

    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        self.entries().iter().map(|entry| Item { file: self, entry })
    }

    pub fn item_at(&self, offset: usize) -> Option<Item<'_>> {
        let entry =
            self.entries().get(self.entries().partition_point(|entry| entry.declaration.range.end <= offset))?;
        entry.declaration.range.contains(&offset).then_some(Item { file: self, entry })
    }

    /// The declaration of a name, or with `receiver` of that type's method.
    pub fn find(&self, receiver: Option<&str>, name: &str) -> Option<Item<'_>> {
        let is_rarely_asked = || self.outline.questions.fetch_add(1, Ordering::Relaxed) < SEARCHES_PER_OUTLINE;
        if self.outline.by_name.get().is_none()
            && is_rarely_asked()
            && !(self.holds(name) && receiver.is_none_or(|receiver| self.holds(receiver)))
        {
            return None;
        }
        let by_name = self.outline.by_name.get_or_init(|| {
            let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
            let declares = |item: &Item| !matches!(item.keyword(), None | Some(Keyword::Package | Keyword::Import));
            for (index, item) in self.items().enumerate().filter(|(_, item)| declares(item)) {
                item.names().into_iter().for_each(|name| by_name.entry(name.to_owned()).or_default().push(index));
            }
            by_name
        });
        let mut named = by_name.get(name)?.iter().map(|&index| Item { file: self, entry: &self.entries()[index] });
        named.find(|item| item.entry.declaration.receiver(self.text()) == receiver)
    }

    pub fn at<N>(&self, node: N) -> Site<'_, N> {
        Site { file: self, node }
    }

    pub fn error(&self, message: impl ToString) -> FileError {
        FileError { path: self.path.clone(), message: message.to_string() }
    }

    fn entries(&self) -> &[Entry] {
        let entry = |declaration| Entry {
            declaration,
            tree: OnceLock::new(),
            validity: OnceLock::new(),
            structs: OnceLock::new(),
        };
        self.outline.entries.get_or_init(|| outline(self.text()).map(entry).collect())
    }
}

/// A top-level declaration, which may not have been parsed yet.
#[derive(Clone, Copy)]
pub struct Item<'p> {
    pub file: &'p File,
    entry: &'p Entry,
}

impl<'p> Item<'p> {
    pub fn keyword(self) -> Option<Keyword> {
        self.entry.declaration.keyword
    }

    pub fn range(self) -> Range<usize> {
        self.entry.declaration.range.clone()
    }

    pub fn text(self) -> &'p str {
        self.entry.declaration.text(self.file.text())
    }

    pub fn names(self) -> Vec<&'p str> {
        self.entry.declaration.names(self.file.text())
    }

    /// The fields of the struct that it gives this name. They are a guess unless it is [valid](Self::validate).
    pub fn fields_of(self, name: &str) -> &'p [StructField] {
        let text = self.file.text();
        let structs = self.entry.structs.get_or_init(|| structs(&self.entry.declaration, text));
        structs.iter().find(|it| text[it.name.clone()] == *name).map_or(&[], |it| &it.fields)
    }

    /// Much quicker than parsing.
    pub fn validate(self) -> Result<(), FileError> {
        let validity = self.entry.validity.get_or_init(|| validate(&self.entry.declaration, self.file.text()));
        validity.map_err(|error| self.file.error(error))
    }

    pub fn parse(self) -> Result<Site<'p>, FileError> {
        let tree = self.entry.tree.get_or_init(|| self.entry.declaration.parse(self.file.text()));
        let root = Syntax::new(tree.as_ref().map_err(|error| self.file.error(error))?.root_node());
        Ok(self.file.at(root.children().next().unwrap_or(root)))
    }
}

/// A node, with the file that gives its names their meaning.
#[derive(Clone, Copy)]
pub struct Site<'p, N = Syntax<'p>> {
    pub file: &'p File,
    pub node: N,
}

impl<'p, N: Into<Node<'p>> + Copy> Site<'p, N> {
    /// Another node of the same file.
    pub fn to(self, node: impl Into<Syntax<'p>>) -> Site<'p> {
        self.file.at(node.into())
    }

    pub fn text(self) -> &'p str {
        self.text_of(self.node)
    }

    pub fn text_of(self, node: impl Into<Node<'p>>) -> &'p str {
        &self.file.text()[node.into().byte_range()]
    }

    /// `path:line`, for a message.
    pub fn place(self) -> String {
        let before = &self.file.text().as_bytes()[..self.node.into().start_byte()];
        format!("{}:{}", self.file.path, memchr::memchr_iter(b'\n', before).count() + 1)
    }
}
