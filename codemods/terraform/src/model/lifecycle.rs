//! What `lifecycle`, `moved`, `removed` and `import` blocks, and tests, say of a resource.

use iacfix_engine::SourcePathBuf;
use iacfix_grammars::hcl::{TokenKind, tokens};

use super::{Block, Expr, Module, Site};

impl<'p> Block<'p> {
    /// A setting of the `lifecycle` block, such as `prevent_destroy`.
    pub fn lifecycle(self, setting: &str) -> Option<Expr<'p>> {
        self.children().filter(|child| child.node.name == "lifecycle").find_map(|lifecycle| lifecycle.value(setting))
    }

    pub fn creates_before_destroy(self) -> bool {
        self.lifecycle("create_before_destroy").and_then(Expr::as_bool) == Some(true)
    }

    /// Whether `ignore_changes` covers all of an argument, or of a key such as `tags["Name"]`.
    pub fn ignores(self, argument: &str) -> bool {
        self.ignored().iter().any(|ignored| steps(argument).starts_with(ignored))
    }

    /// Whether `ignore_changes` covers an argument, or anything inside it.
    pub fn ignores_part_of(self, argument: &str) -> bool {
        self.ignores(argument) || self.ignored().iter().any(|ignored| ignored.starts_with(&steps(argument)))
    }

    /// Whether an `import` block, in its module or in a caller, names this resource.
    pub fn is_imported(self) -> bool {
        self.module().records(self.address()).contains(&"import")
    }

    /// A test file that names this resource.
    pub fn test_naming_it(self) -> Option<SourcePathBuf> {
        let (workspace, folder) = (self.module().project().workspace, self.module().path());
        let files = [folder.to_owned(), folder.join("tests")].map(|folder| workspace.files_in(&folder)).concat();
        let is_test =
            |path: &SourcePathBuf| [".tftest.", ".tofutest.", ".tfmock."].iter().any(|it| path.as_str().contains(it));
        files
            .into_iter()
            .filter(is_test)
            .find(|path| workspace.text(path).map_or(true, |text| names(&text, self.address())))
    }

    /// Each ignored path. `all` is the empty path.
    fn ignored(self) -> Vec<Vec<&'p str>> {
        let Some(list) = self.lifecycle("ignore_changes") else { return Vec::new() };
        let Some(entries) = list.elements() else { return vec![Vec::new()] };
        let path = |entry: Expr<'p>| match entry.literal() {
            Some("*") => Vec::new(),
            Some(path) => steps(path),
            None => written_steps(entry.text()),
        };
        entries.into_iter().map(path).collect()
    }
}

impl<'p> Module<'p> {
    /// Whether something is declared at this address, or a `moved`, `removed` or `import` block holds it.
    pub fn is_taken(self, address: &str) -> bool {
        self.declared(address).next().is_some() || !self.records(address).is_empty()
    }

    /// The keywords of the `moved`, `removed` and `import` blocks, here or in a caller, that name this address.
    pub fn records(self, address: &str) -> Vec<&'p str> {
        let names_it = |record: &Site<'p>| {
            let ends = record.block().into_iter().flat_map(|block| [block.value("from"), block.value("to")]).flatten();
            ends.map(Expr::text).any(|end| names(end, address) && end.starts_with("module.") == (record.module != self))
        };
        let near = self.with_ancestors().flat_map(|module| module.mentioning(address));
        near.filter(|site| matches!(site.address(), "moved" | "removed" | "import"))
            .filter(names_it)
            .map(Site::address)
            .collect()
    }
}

fn names(text: &str, address: &str) -> bool {
    let continues = |next: char| next.is_alphanumeric() || matches!(next, '_' | '-');
    text.match_indices(address).any(|(at, _)| !text[at + address.len()..].starts_with(continues))
}

/// `tags["a"]` and `tags.a` are both `tags`, `a`.
fn steps(path: &str) -> Vec<&str> {
    let pieces = path.split('"').enumerate().flat_map(|(at, piece)| match at % 2 {
        0 => piece.split(['.', '[', ']', ' ']).collect(),
        _ => vec![piece],
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// The same for source, which may hold line breaks and comments.
fn written_steps(source: &str) -> Vec<&str> {
    let named = tokens(source, 0..source.len()).filter(|it| matches!(it.kind, TokenKind::Word | TokenKind::Quoted));
    named.map(|token| source[token.span].trim_matches('"')).collect()
}
