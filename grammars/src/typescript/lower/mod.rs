//! Turns tree-sitter's tree into the [`ast`](super::ast).

mod declarations;
mod expressions;
mod imports;
mod statements;
mod types;

use std::ops::ControlFlow;

use tree_sitter::Node;

use super::Syntax;
use super::ast::{Cause, Damage, Name, Program, Span, Statement, StatementKind};
use super::windows::for_each_window;
use crate::{MAX_NESTING, first_error};

/// Keeps the lowered form of the densest file under a gigabyte.
const MAX_NODES: usize = 6_000_000;

/// Never fails: what can't be read is listed in [`Program::damaged`].
pub fn parse(text: &str) -> Program {
    let mut lower = Lower { text, offset: 0, depth: 0, nodes: 0, too_deep_at: None, program: Program::default() };
    let read = for_each_window(text, |offset, nodes| {
        if lower.nodes > MAX_NODES {
            return ControlFlow::Break(());
        }
        lower.offset = offset;
        for &node in nodes {
            let statements = lower.top_level(Syntax::new(node));
            lower.program.statements.extend(statements);
        }
        ControlFlow::Continue(())
    });
    if let Err(at) = read {
        lower.program.damaged.push(Damage { span: at..text.len(), at, cause: Cause::TooLarge });
    }
    lower.program
}

struct Lower<'s> {
    text: &'s str,
    /// Where the current window starts.
    offset: usize,
    depth: usize,
    nodes: usize,
    too_deep_at: Option<usize>,
    program: Program,
}

impl<'s> Lower<'s> {
    fn top_level(&mut self, node: Syntax) -> Vec<Statement> {
        let declaration = match node {
            Syntax::ExportStatement(export) => export.declaration().or(export.value()).unwrap_or(node),
            _ => node,
        };
        let error = first_error(node.node()).filter(|_| !errors_are_in_methods(declaration));
        self.intact(node.node(), error, |lower| lower.statements([node])).unwrap_or_else(|damage| {
            let name = self.name_declared_by(declaration);
            let export = name.clone().filter(|_| declaration != node);
            let export = export.map(|local| StatementKind::Export { exported: local.clone(), local });
            let kinds = [StatementKind::Damaged { name, damage }].into_iter().chain(export);
            kinds.map(|kind| Statement { span: self.span(node), kind }).collect()
        })
    }

    /// Lowers a node that is damaged as a whole or not at all.
    fn intact<T>(&mut self, node: Node, error: Option<usize>, lower: impl FnOnce(&mut Self) -> T) -> Result<T, Damage> {
        let outer = self.too_deep_at.take();
        let lowered = match error {
            Some(at) => Err((self.offset + at, Cause::Invalid)),
            None => Ok(lower(self)),
        };
        let too_deep_at = std::mem::replace(&mut self.too_deep_at, outer);
        too_deep_at.map_or(lowered, |at| Err((at, Cause::TooDeep))).map_err(|(at, cause)| {
            let damage = Damage { span: self.span(node), at, cause };
            self.program.damaged.push(damage.clone());
            damage
        })
    }

    /// Goes one level down, unless that passes the limit.
    fn nested<T>(&mut self, node: Syntax, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth > MAX_NESTING {
            self.too_deep_at.get_or_insert(self.offset + node.range().start);
            return None;
        }
        self.nodes += 1;
        self.depth += 1;
        let lowered = stacker::maybe_grow(128 << 10, 2 << 20, || lower(self));
        self.depth -= 1;
        Some(lowered)
    }

    fn span<'t>(&self, node: impl Into<Node<'t>>) -> Span {
        let range = node.into().byte_range();
        self.offset + range.start..self.offset + range.end
    }

    fn source<'t>(&self, node: impl Into<Node<'t>>) -> &'s str {
        &self.text[self.span(node)]
    }

    /// An identifier, or the text between a string's quotes.
    fn name<'t>(&self, node: impl Into<Syntax<'t>>) -> Name {
        let node = node.into();
        let source = self.source(node);
        match node {
            Syntax::StringLiteral(_) => source.get(1..source.len().saturating_sub(1)).unwrap_or_default().into(),
            _ => source.into(),
        }
    }

    fn declare<'t>(&mut self, node: impl Into<Syntax<'t>>) -> Name {
        let name = self.name(node);
        self.program.declared.insert(name.clone());
        name
    }
}

/// A class is still of use when only some of its methods are damaged.
fn errors_are_in_methods(declaration: Syntax) -> bool {
    let is_sound = |node: Node| !node.has_error() || matches!(Syntax::new(node), Syntax::MethodDefinition(_));
    let body = declaration.children().find(|child| matches!(child, Syntax::ClassBody(_)));
    body.is_some_and(|body| {
        tokens(declaration).all(|child| child == body.node() || !child.has_error()) && tokens(body).all(is_sound)
    })
}

/// Every child, with keywords and punctuation.
fn tokens<'t>(node: impl Into<Node<'t>>) -> impl DoubleEndedIterator<Item = Node<'t>> {
    let node = node.into();
    node.children(&mut node.walk()).collect::<Vec<_>>().into_iter()
}

fn has_keyword<'t>(node: impl Into<Node<'t>>, keyword: &str) -> bool {
    tokens(node).any(|token| !token.is_named() && token.kind() == keyword)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn damage(text: &str) -> Vec<(&str, String)> {
        parse(text).damaged.iter().map(|damage| (&text[damage.span.clone()], damage.describe(text))).collect()
    }

    #[test]
    fn damage_is_confined_to_a_method_or_a_statement() {
        let text = "export class A {\n  a() { b(1 2); }\n  c() {}\n}\nconst d = e(1 2);\nf();\n";
        let on_line = |line| format!("syntax error on line {line}");
        assert_eq!(damage(text), [("a() { b(1 2); }", on_line(2)), ("const d = e(1 2);", on_line(5))]);
    }

    #[test]
    fn deep_nesting_and_long_chains_are_damage() {
        let shapes: [fn(usize) -> String; 6] = [
            |n| format!("{}{}", "[".repeat(n), "]".repeat(n)),
            |n| format!("{}{}", "{".repeat(n), "}".repeat(n)),
            |n| format!("a{}", " + a".repeat(n)),
            |n| format!("a{}", ".b()".repeat(n)),
            |n| format!("let a: A{}", "[]".repeat(n)),
            |n| format!("if (a) b();{}", " else if (a) b();".repeat(n)),
        ];
        for shape in shapes {
            assert_eq!(damage(&shape(490)), []);
            assert_eq!(damage(&shape(20_000))[0].1, "nesting on line 1 is deeper than the limit of 500");
        }
    }
}
