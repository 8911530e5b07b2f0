//! From tree-sitter's tree to typed syntax.

use std::iter::Peekable;
use std::ops::Range;
use std::vec;

use tree_sitter::Node;

use super::compact::Compact;
use super::{Attribute, Block, Expr, ExprKind, For, Item, Part, Step, StepKind};
use crate::parser::{MAX_BLOCK_BYTES, line_of};
use crate::{Grammar, MAX_NESTING, SyntaxError, descendants, first_error};

const OPERATORS: [&str; 14] = ["!", "-", "+", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "&&", "||"];

type Lowered<T> = Result<T, SyntaxError>;
type Pieces<'t> = Peekable<vec::IntoIter<Node<'t>>>;

pub(super) fn parse_item(text: &str, span: Range<usize>) -> Lowered<Item> {
    let compact = Compact::new(text, span.clone());
    if compact.text.len() > MAX_BLOCK_BYTES {
        return Err(SyntaxError::TooLarge { line: line_of(text, span.start) });
    }
    let tree = Grammar::Hcl.parse(&compact.text);
    if let Some(offset) = first_error(tree.root_node()) {
        return Err(SyntaxError::invalid_at(text, compact.origin(offset..offset).start));
    }
    let mut lower = Lower { text, compact, span: span.clone(), depth: 0 };
    let [item] = lower.items(tree.root_node())?.try_into().map_err(|_| SyntaxError::invalid_at(text, span.start))?;
    Ok(item)
}

struct Lower<'s> {
    text: &'s str,
    compact: Compact,
    /// Where the item lies in `text`.
    span: Range<usize>,
    depth: usize,
}

impl Lower<'_> {
    fn items(&mut self, owner: Node) -> Lowered<Vec<Item>> {
        let nodes = of_kind(owner, "body").into_iter().flat_map(children);
        let items: Vec<_> = nodes.map(|node| self.item(node)).collect::<Lowered<_>>()?;
        // The grammar ignores newlines, but Terraform wants one between items.
        match items.windows(2).find(|pair| !self.text[pair[0].span().end..pair[1].span().start].contains('\n')) {
            Some(pair) => Err(SyntaxError::invalid_at(self.text, pair[1].span().start)),
            None => Ok(items),
        }
    }

    fn item(&mut self, node: Node) -> Lowered<Item> {
        let parts = children(node);
        let (name, name_span) = (self.source(parts[0]).to_owned(), self.range(parts[0]));
        if node.kind() == "attribute" {
            let value = self.expr(parts[2])?;
            if self.text[name_span.end..value.span.start].contains('\n') {
                return Err(self.invalid(node));
            }
            return Ok(Item::Attribute(Attribute { name, name_span, value }));
        }
        let open = parts.iter().position(|part| part.kind() == "block_start").ok_or_else(|| self.invalid(node))?;
        let span = self.range(node);
        Ok(Item::Block(Block {
            name,
            labels: parts[1..open].iter().map(|&label| self.source(label).trim_matches('"').to_owned()).collect(),
            header: name_span.start..self.range(parts[open - 1]).end,
            body: self.range(parts[open]).end..span.end - 1,
            items: self.items(node)?,
            span,
        }))
    }

    /// The grammar binds `a == b.c` as `(a == b).c`, and nests conditionals to the left. So an expression is first
    /// flattened to its terms and operators, and then put together again.
    fn expr(&mut self, node: Node) -> Lowered<Expr> {
        let is_glue = |node: Node| {
            let kind = node.kind();
            matches!(kind, "expression" | "conditional" | "index" | "splat" | "attr_splat" | "full_splat")
                || matches!(kind, "literal_value" | "collection_value" | "template_expr" | "for_expr")
                || kind.ends_with("operation")
        };
        let pieces: Vec<_> = descendants(node, is_glue).filter(|&node| !is_glue(node)).collect();
        self.conditional(&mut pieces.into_iter().peekable())
    }

    fn conditional(&mut self, pieces: &mut Pieces) -> Lowered<Expr> {
        self.descend(pieces.peek().copied())?;
        let mut expr = self.operation(pieces)?;
        if pieces.next_if(|piece| piece.kind() == "?").is_some() {
            let yes = self.conditional(pieces)?;
            pieces.next();
            let no = self.conditional(pieces)?;
            expr = Expr { span: expr.span.start..no.span.end, kind: ExprKind::Conditional(Box::new([expr, yes, no])) };
        }
        self.depth -= 1;
        Ok(expr)
    }

    fn operation(&mut self, pieces: &mut Pieces) -> Lowered<Expr> {
        let start = pieces.peek().map_or(self.span.start, |&first| self.range(first).start);
        let (mut operators, mut operands) = (Vec::new(), Vec::<Expr>::new());
        loop {
            let seen = operators.len();
            while let Some(operator) =
                pieces.peek().and_then(|piece| OPERATORS.into_iter().find(|&o| o == piece.kind()))
            {
                operators.push(operator);
                pieces.next();
            }
            if operators.len() == seen && !operands.is_empty() {
                break;
            }
            operands.push(self.traversal(pieces)?);
        }
        let span = start..operands[operands.len() - 1].span.end;
        let kind = match (&operators[..], &operands[..]) {
            ([], _) => return Ok(operands.remove(0)),
            (["-"], [Expr { kind: ExprKind::Number(digits), .. }]) => ExprKind::Number(format!("-{digits}")),
            _ => ExprKind::Operation(operators, operands),
        };
        Ok(Expr { span, kind })
    }

    fn traversal(&mut self, pieces: &mut Pieces) -> Lowered<Expr> {
        let base = self.term(pieces)?;
        let mut steps = Vec::new();
        while let Some(&piece) = pieces.peek() {
            let after_dot = || self.source(piece)[1..].trim().to_owned();
            let kind = match piece.kind() {
                "get_attr" => StepKind::Attribute(after_dot()),
                "legacy_index" => {
                    StepKind::Index(Expr { span: self.range(piece), kind: ExprKind::Number(after_dot()) })
                }
                "new_index" => StepKind::Index(self.only_expr(piece)?),
                "[*]" => StepKind::Splat,
                ".*" => StepKind::LegacySplat,
                _ => break,
            };
            steps.push(Step { end: self.range(piece).end, kind });
            pieces.next();
        }
        let Some(last) = steps.last() else { return Ok(base) };
        Ok(Expr { span: base.span.start..last.end, kind: ExprKind::Traversal(Box::new(base), steps) })
    }

    fn term(&mut self, pieces: &mut Pieces) -> Lowered<Expr> {
        let node = pieces.next().ok_or_else(|| SyntaxError::invalid_at(self.text, self.span.start))?;
        let mut span = self.range(node);
        let kind = match node.kind() {
            "null_lit" => ExprKind::Null,
            "bool_lit" => ExprKind::Bool(self.source(node) == "true"),
            "numeric_lit" => ExprKind::Number(self.source(node).to_owned()),
            "variable_expr" => ExprKind::Variable(self.source(node).to_owned()),
            "string_lit" | "quoted_template" => self.quoted(node)?,
            "heredoc_template" => ExprKind::Heredoc(self.template_exprs(node)?),
            "tuple" => ExprKind::Tuple(self.exprs(node)?),
            "object" => {
                let entries = of_kind(node, "object_elem").into_iter().map(|entry| self.object_entry(entry));
                ExprKind::Object(entries.collect::<Lowered<_>>()?)
            }
            "function_call" => {
                let list = of_kind(node, "function_arguments").pop();
                ExprKind::Call {
                    name: self.source(children(node)[0]).to_owned(),
                    arguments: list.map_or(Ok(Vec::new()), |list| self.exprs(list))?,
                    expands: list.is_some_and(|list| !of_kind(list, "ellipsis").is_empty()),
                }
            }
            "for_tuple_expr" | "for_object_expr" => {
                let mut results = self.exprs(node)?;
                let value = results.pop().ok_or_else(|| self.invalid(node))?;
                let mut each = self.for_over(of_kind(node, "for_intro")[0], value)?;
                each.key = results.pop();
                each.groups = !of_kind(node, "ellipsis").is_empty();
                each.condition = of_kind(node, "for_cond").pop().map(|filter| self.only_expr(filter)).transpose()?;
                ExprKind::For(each)
            }
            "(" => {
                let inner = self.conditional(pieces)?;
                span.end = pieces.next().map_or(inner.span.end, |close| self.range(close).end);
                ExprKind::Parenthesized(Box::new(inner))
            }
            _ => return Err(self.invalid(node)),
        };
        Ok(Expr { span, kind })
    }

    fn object_entry(&mut self, node: Node) -> Lowered<(Expr, Expr)> {
        let [mut key, value] = self.exprs(node)?.try_into().map_err(|_| self.invalid(node))?;
        if let ExprKind::Variable(name) = key.kind {
            key.kind = ExprKind::Text(name);
        }
        Ok((key, value))
    }

    fn for_over(&mut self, intro: Node, value: Expr) -> Lowered<Box<For>> {
        let mut names: Vec<_> = of_kind(intro, "identifier").iter().map(|&name| self.source(name).to_owned()).collect();
        let value_name = names.pop().ok_or_else(|| self.invalid(intro))?;
        let collection = self.only_expr(intro)?;
        Ok(Box::new(For {
            key_name: names.pop(),
            value_name,
            collection,
            key: None,
            value,
            groups: false,
            condition: None,
        }))
    }

    /// The grammar drops white space from a template's text, so the text is read from between its other parts.
    fn quoted(&mut self, node: Node) -> Lowered<ExprKind> {
        let (span, mut parts) = (self.range(node), Vec::new());
        let mut at = span.start + 1;
        let text_part = |text: &str| match text.contains('\n') {
            true => Err(SyntaxError::invalid_at(self.text, span.start)),
            false => Ok((!text.is_empty()).then(|| Part::Text(unescape(text)))),
        };
        let whole = self.text;
        let mut marked = Vec::new();
        for child in children(node) {
            if matches!(child.kind(), "template_interpolation" | "template_directive") {
                marked.push((text_part(&whole[at..self.range(child).start])?, child));
                at = self.range(child).end;
            }
        }
        let tail = text_part(whole.get(at..span.end - 1).unwrap_or(""))?;
        for (before, child) in marked {
            parts.extend(before);
            parts.push(match child.kind() {
                "template_directive" => Part::Directive(self.directive(child)?),
                _ => Part::Interpolation(self.only_expr(child)?),
            });
        }
        Ok(match (parts.is_empty(), tail) {
            (true, Some(Part::Text(text))) => ExprKind::Text(text),
            (true, _) => ExprKind::Text(String::new()),
            (false, tail) => ExprKind::Template(parts.into_iter().chain(tail).collect()),
        })
    }

    fn template_exprs(&mut self, node: Node) -> Lowered<Vec<Expr>> {
        let exprs = children(node).into_iter().filter_map(|child| match child.kind() {
            "template_interpolation" | "template_if_intro" => Some(self.only_expr(child)),
            "template_directive" => Some(self.directive(child)),
            _ => None,
        });
        exprs.collect()
    }

    fn directive(&mut self, node: Node) -> Lowered<Expr> {
        self.descend(Some(node))?;
        let (span, directive) = (self.range(node), children(node)[0]);
        let mut kind = ExprKind::Operation(Vec::new(), self.template_exprs(directive)?);
        if let Some(intro) = of_kind(directive, "template_for_start").pop() {
            kind = ExprKind::For(self.for_over(intro, Expr { span: self.range(intro).end..span.end, kind })?);
        }
        self.depth -= 1;
        Ok(Expr { span, kind })
    }

    fn exprs(&mut self, node: Node) -> Lowered<Vec<Expr>> {
        of_kind(node, "expression").into_iter().map(|child| self.expr(child)).collect()
    }

    fn only_expr(&mut self, node: Node) -> Lowered<Expr> {
        self.exprs(node)?.pop().ok_or_else(|| self.invalid(node))
    }

    /// The outline sees neither inside a heredoc, nor how conditionals and directives chain.
    fn descend(&mut self, into: Option<Node>) -> Lowered<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING + 1 {
            return Err(SyntaxError::too_deep_at(
                self.text,
                into.map_or(self.span.start, |node| self.range(node).start),
            ));
        }
        Ok(())
    }

    fn range(&self, node: Node) -> Range<usize> {
        self.compact.origin(node.byte_range())
    }

    fn source(&self, node: Node) -> &str {
        &self.text[self.range(node)]
    }

    fn invalid(&self, node: Node) -> SyntaxError {
        SyntaxError::invalid_at(self.text, self.range(node).start)
    }
}

fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

fn of_kind<'t>(node: Node<'t>, kind: &str) -> Vec<Node<'t>> {
    node.children(&mut node.walk()).filter(|child| child.kind() == kind).collect()
}

fn unescape(raw: &str) -> String {
    let raw = raw.replace("$${", "${").replace("%%{", "%{");
    let mut text = String::with_capacity(raw.len());
    let mut rest = raw.chars();
    while let Some(next) = rest.next() {
        text.extend(match (next == '\\').then(|| rest.next()).flatten() {
            None => Some(next),
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some(letter @ ('u' | 'U')) => {
                let digits: String = rest.by_ref().take(if letter == 'u' { 4 } else { 8 }).collect();
                u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32)
            }
            Some(other) => Some(other),
        });
    }
    text
}
