//! Finds a file's top-level declarations by counting brackets, so that only those of interest need be parsed.

use std::ops::Range;

use tree_sitter::{InputEdit, Point, Tree};

use super::brackets::Brackets;
use super::lexer::{comment_end, is_word_byte, skip_trivia, string_end, token_ranges, tokens, word_end};
use crate::{Grammar, SyntaxError, first_error};

/// The declarations of a file, in order. A broken one does not hide those after it.
pub fn outline(text: &str) -> impl Iterator<Item = Declaration> {
    statements(text, text.len() - text.trim_start_matches('\u{feff}').len()..text.len(), Ends::AtSemicolon)
}

/// What a file imports: each path, after its alias if it has one. The declaration after the last is not read.
pub fn imports(text: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let next = |last: &Declaration| {
        let start = token_ranges(text, last.range.end..text.len()).find(|token| &text[token.clone()] != ";")?.start;
        let is_import = Keyword::starting(&text.as_bytes()[start..]) == Some(Keyword::Import);
        is_import.then(|| statements(text, start..text.len(), Ends::AtSemicolon).next())?
    };
    std::iter::successors(outline(text).next(), next).skip(1).flat_map(|declaration| declaration.imports(text))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    Package,
    Import,
    Type,
    Var,
    Const,
    Func,
}

impl Keyword {
    fn starting(bytes: &[u8]) -> Option<Self> {
        Some(match bytes.split(|&byte| !is_word_byte(byte)).next()? {
            b"package" => Self::Package,
            b"import" => Self::Import,
            b"type" => Self::Type,
            b"var" => Self::Var,
            b"const" => Self::Const,
            b"func" => Self::Func,
            _ => return None,
        })
    }
}

/// A top-level declaration, without the comments around it. Its methods take the text of the whole file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Declaration {
    /// `None` for text that is not Go.
    pub keyword: Option<Keyword>,
    pub range: Range<usize>,
    is_paired: bool,
    pub(super) too_deep_at: Option<usize>,
}

impl Declaration {
    pub fn text<'t>(&self, text: &'t str) -> &'t str {
        &text[self.range.clone()]
    }

    /// The names that it declares.
    pub fn names<'t>(&self, text: &'t str) -> Vec<&'t str> {
        if self.keyword == Some(Keyword::Func) {
            let mut words = tokens(self.text(text)).skip(1).peekable();
            if words.peek() == Some(&"(") {
                words.find(|&word| word == ")");
            }
            return words.take(1).collect();
        }
        let listed = |spec| {
            let mut words = tokens(&text[spec]);
            std::iter::successors(words.next(), move |_| words.next().filter(|&word| word == ",").and(words.next()))
        };
        self.specs(text).into_iter().flat_map(listed).collect()
    }

    /// The name of the type that a method belongs to.
    pub fn receiver<'t>(&self, text: &'t str) -> Option<&'t str> {
        let mut words = tokens(self.text(text)).skip(1);
        let is_method = self.keyword == Some(Keyword::Func) && words.next() == Some("(");
        is_method.then(|| words.take_while(|&word| word != ")" && word != "[").last())?
    }

    fn imports<'t>(&self, text: &'t str) -> Vec<(Option<&'t str>, &'t str)> {
        let import = |spec| {
            let mut words = tokens(&text[spec]);
            let first = words.next()?;
            let (alias, path) = words.next().map_or((None, first), |path| (Some(first), path));
            Some((alias, path.trim_matches(['"', '`'])))
        };
        self.specs(text).into_iter().filter_map(import).collect()
    }

    /// A tree of this declaration alone. Its offsets are those of the file; its rows and columns mean nothing.
    pub fn parse(&self, text: &str) -> Result<Tree, SyntaxError> {
        let start = self.range.start;
        if let Some(offset) = self.too_deep_at {
            return Err(SyntaxError::too_deep_at(text, offset));
        }
        self.keyword.ok_or_else(|| SyntaxError::invalid_at(text, start))?;
        let source = format!("{}\n", self.text(text));
        let mut tree = Grammar::Go.parse(&source);
        if let Some(offset) = first_error(tree.root_node()) {
            // Since Go 1.26 `new` also takes a value. The grammar allows that of any other function.
            tree = Grammar::Go.parse(&source.replace("new(", "nev("));
            if tree.root_node().has_error() {
                return Err(SyntaxError::invalid_at(text, start + offset));
            }
        }
        let origin = Point::default();
        tree.edit(&InputEdit {
            start_byte: 0,
            old_end_byte: 0,
            new_end_byte: start,
            start_position: origin,
            old_end_position: origin,
            new_end_position: Point::new(0, start),
        });
        Ok(tree)
    }

    /// What follows the keyword, or each line of a group in brackets.
    pub(super) fn specs(&self, text: &str) -> Vec<Range<usize>> {
        let bytes = &text.as_bytes()[..self.range.end];
        let rest = skip_trivia(bytes, word_end(bytes, self.range.start))..self.range.end;
        match bytes[rest.clone()] {
            [b'(', .., b')'] => {
                statements(text, rest.start + 1..rest.end - 1, Ends::AtSemicolon).map(|it| it.range).collect()
            }
            _ => vec![rest],
        }
    }
}

/// Code that ends in braces, such as a function or an `if` without `else`.
pub struct Braced {
    /// All before the opening brace.
    pub header: Range<usize>,
    pub body: Range<usize>,
}

impl Braced {
    /// Splits a part of the text at its first brace outside other brackets.
    pub fn of(text: &str, part: Range<usize>) -> Option<Self> {
        let mut depth = 0;
        let brace = token_ranges(text, part.clone()).find(|token| {
            let mark = text.as_bytes()[token.start];
            depth += i32::from(matches!(mark, b'(' | b'[')) - i32::from(matches!(mark, b')' | b']'));
            mark == b'{' && depth == 0
        })?;
        let closes = text[brace.end..part.end].ends_with('}');
        closes.then(|| Self { header: part.start..brace.start, body: brace.end..part.end - 1 })
    }

    /// The statements of the body; those that share a line count as one. `None` if the body closes before its end.
    pub fn lines(&self, text: &str) -> Option<Vec<Range<usize>>> {
        statements(text, self.body.clone(), Ends::AtLineEnd).map(|line| line.is_paired.then_some(line.range)).collect()
    }
}

/// What may end a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    AtSemicolon,
    /// Inside a function, where `for` and `if` have semicolons of their own.
    AtLineEnd,
}

pub(super) fn statements(text: &str, part: Range<usize>, ends: Ends) -> impl Iterator<Item = Declaration> {
    let (bytes, mut at) = (&text.as_bytes()[..part.end], part.start);
    let mut trust_margin = false;
    std::iter::from_fn(move || {
        at = skip_trivia(bytes, at);
        while *bytes.get(at)? == b';' && ends == Ends::AtSemicolon {
            at = skip_trivia(bytes, at + 1);
        }
        let mut declaration = scan(bytes, at, ends, trust_margin);
        if !declaration.is_paired && !trust_margin {
            trust_margin = true;
            declaration = scan(bytes, at, ends, trust_margin);
        }
        at = declaration.range.end;
        Some(declaration)
    })
}

/// One statement. With `trust_margin`, a keyword at the margin ends it even if its brackets are not closed.
fn scan(bytes: &[u8], start: usize, ends: Ends, trust_margin: bool) -> Declaration {
    let (mut at, mut end, mut brackets) = (start, start, Brackets::new());
    while let Some(&byte) = bytes.get(at) {
        if let Some(after) = comment_end(bytes, at) {
            at = after;
            continue;
        }
        match byte {
            b';' if brackets.depth == 0 && ends == Ends::AtSemicolon => break,
            b'\n' if brackets.depth == 0 && ends_statement(&bytes[start..end]) => break,
            b'\n' if trust_margin && Keyword::starting(&bytes[at + 1..]).is_some() => break,
            _ => brackets.count(byte, at),
        }
        at = string_end(bytes, at).unwrap_or_else(|| word_end(bytes, at).max(at + 1));
        if brackets.depth > 0 && !trust_margin {
            at = brackets.close(bytes, at);
        }
        if !byte.is_ascii_whitespace() {
            end = at;
        }
    }
    let (is_paired, too_deep_at) = (brackets.is_matched && brackets.depth == 0, brackets.too_deep_at);
    Declaration { keyword: Keyword::starting(&bytes[start..]), range: start..end, is_paired, too_deep_at }
}

/// Go's rule for where a line break stands for a semicolon.
fn ends_statement(code: &[u8]) -> bool {
    fn last_word(code: &[u8]) -> &[u8] {
        code.rsplit(|&byte| !is_word_byte(byte)).next().unwrap_or_default()
    }
    match code {
        [before @ .., b'.'] => last_word(before).first().is_some_and(u8::is_ascii_digit),
        [.., last] if b"+-*/%&|^<>=!,:".contains(last) => false,
        _ => Keyword::starting(last_word(code)).is_none() && !matches!(last_word(code), b"struct" | b"interface"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MAX_NESTING, descendants};

    const AWKWARD: &str = r#"// Package p { is odd.
package p; import "a/b"
import ( c "c/d" // )
	. `e`
)
/* func hidden() { */
var a, b = '}', "\"{" // {
var raw = `
func hidden() {
`
const half = 1 /
	2
const one = 1.
var f =
func() {
var inner = 1
}
type (
	A struct{ x, y int }
	B[T any] = map[string]T
)
type Late struct
{
	é int `json:"}"`
}
func (b *Box[K, V]) Get( // )
) int { return 0 }; func plain() {}
func (Late) Set() {}"#;

    fn texts(text: &str) -> Vec<&str> {
        outline(text).map(|declaration| declaration.text(text)).collect()
    }

    #[test]
    fn parsing_in_pieces_gives_the_tree_of_the_whole_file() {
        for text in [AWKWARD.to_owned(), AWKWARD.replace('\n', "\r\n"), format!("\u{feff}{AWKWARD}")] {
            let nodes = |root: tree_sitter::Node| -> Vec<_> {
                let below = descendants(root, |_| true).skip(1).filter(|node| node.is_named() && !node.is_extra());
                below.map(|node| (node.kind().to_owned(), node.byte_range())).collect()
            };
            let pieces = outline(&text).flat_map(|declaration| nodes(declaration.parse(&text).unwrap().root_node()));
            assert_eq!(pieces.collect::<Vec<_>>(), nodes(Grammar::Go.parse(&format!("{text}\n")).root_node()));
        }
    }

    #[test]
    fn reads_names_receivers_and_imports_without_parsing() {
        let others = Vec::from_iter(outline(AWKWARD).filter(|it| it.keyword != Some(Keyword::Import)));
        let names: Vec<_> = others.iter().flat_map(|declaration| declaration.names(AWKWARD)).collect();
        assert_eq!(names, ["p", "a", "b", "raw", "half", "one", "f", "A", "B", "Late", "Get", "plain", "Set"]);
        let receivers: Vec<_> = others.iter().filter_map(|declaration| declaration.receiver(AWKWARD)).collect();
        assert_eq!(receivers, ["Box", "Late"]);
        assert_eq!(Vec::from_iter(imports(AWKWARD)), [(None, "a/b"), (Some("c"), "c/d"), (Some("."), "e")]);
    }

    #[test]
    fn a_broken_declaration_hides_no_other() {
        let text = "func a( {\n\tx := \"open\n}\n\ntype B int\n}}\n@@\nvar c int\n";
        assert_eq!(texts(text), ["func a( {\n\tx := \"open\n}", "type B int", "}}", "@@", "var c int"]);
        let parses: Vec<_> = outline(text).map(|declaration| declaration.parse(text).is_ok()).collect();
        assert_eq!(parses, [false, true, false, false, true]);
    }

    #[test]
    fn parses_new_of_a_value_and_refuses_deep_nesting() {
        let parse = |text: &str| outline(text).last().unwrap().parse(text).map(drop);
        assert_eq!(parse("var a = new(\"x\")"), Ok(()));
        let deep = format!("\nvar a = {}1{}", "(".repeat(MAX_NESTING + 1), ")".repeat(MAX_NESTING + 1));
        assert_eq!(parse(&deep), Err(SyntaxError::TooDeep { line: 2 }));
    }

    #[test]
    fn code_only_keeps_offsets() {
        assert_eq!(super::super::code_only("a \"é\\\"\" /* b\n */ `c` // d"), "a \"    \"     \n    ` `     ");
    }
}
