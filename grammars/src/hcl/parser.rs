//! Reads blocks and expressions by recursive descent. Strings and heredocs are in `template`.

use std::ops::Range;

use compact_str::CompactString;

use super::lexer::is_word;
use super::syntax::{Attribute, Block, Call, Expr, ExprKind, For, Item, Step, StepKind};
use crate::parser::{MAX_BLOCK_BYTES, line_of};
use crate::{MAX_NESTING, SyntaxError};

/// Binary operators, from the loosest to the tightest. Where one starts with another, the longer comes first.
const LEVELS: [&[&str]; 6] = [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];
const STACK_RESERVE: usize = 64 << 10;
const STACK_STEP: usize = 1 << 20;

pub(super) type Parsed<T> = Result<T, SyntaxError>;

pub(super) fn parse_item(text: &str, span: Range<usize>) -> Parsed<Item> {
    if span.len() > MAX_BLOCK_BYTES {
        return Err(SyntaxError::TooLarge { line: line_of(text, span.start) });
    }
    let mut parser = Parser::new(&text[..span.end], span.start);
    let item = parser.item()?;
    if parser.peek().is_some() { Err(parser.invalid()) } else { Ok(item) }
}

pub(super) struct Parser<'t> {
    pub text: &'t str,
    pub at: usize,
    /// False inside brackets, where a line break is only space.
    ends_at_newline: bool,
    depth: usize,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t str, at: usize) -> Self {
        Self { text, at, ends_at_newline: true, depth: 0 }
    }

    fn item(&mut self) -> Parsed<Item> {
        let start = self.at;
        // Terraform 0.11 quotes some names.
        let name = self.label()?;
        let mut header = start..self.at;
        if self.take("=") {
            return Ok(Item::Attribute(Attribute { name, name_span: header, value: self.expr()? }));
        }
        let mut labels = Vec::new();
        while !self.take("{") {
            labels.push(self.label()?);
            header.end = self.at;
        }
        let body = self.at;
        let items = self.nested(true, Self::items)?;
        Ok(Item::Block(Block {
            span: start..self.at,
            name,
            labels: exact(labels),
            header,
            body: body..self.at - 1,
            items,
        }))
    }

    fn items(&mut self) -> Parsed<Box<[Item]>> {
        let mut items = Vec::new();
        loop {
            self.skip_space(true);
            if self.take("}") {
                return Ok(exact(items));
            }
            items.push(self.item()?);
            if !matches!(self.peek(), Some(b'\n' | b'}')) {
                return Err(self.invalid());
            }
        }
    }

    fn label(&mut self) -> Parsed<CompactString> {
        if self.peek() != Some(b'"') {
            return self.word().map(CompactString::new);
        }
        let start = self.at;
        match self.quoted()? {
            ExprKind::Text(text) => Ok(text),
            _ => Ok(self.text[start + 1..self.at - 1].into()),
        }
    }

    pub fn expr(&mut self) -> Parsed<Expr> {
        let condition = self.operation(0)?;
        if !self.take("?") {
            return Ok(condition);
        }
        self.nested(self.ends_at_newline, |parser| {
            let yes = parser.expr()?;
            parser.expect(":")?;
            let no = parser.expr()?;
            let span = condition.span.start..no.span.end;
            Ok(Expr { span, kind: ExprKind::Conditional(Box::new([condition, yes, no])) })
        })
    }

    /// An expression whose operators are all of this level or a tighter one.
    fn operation(&mut self, loosest: usize) -> Parsed<Expr> {
        let mut left = self.unary()?;
        while let Some((level, _)) = self.operator().filter(|&(level, _)| level >= loosest) {
            let (start, mut operators, mut operands) = (left.span.start, Vec::new(), vec![left]);
            while let Some((_, operator)) = self.operator().filter(|&(next, _)| next == level) {
                self.at += operator.len();
                operators.push(operator);
                operands.push(self.operation(level + 1)?);
            }
            let span = start..operands[operands.len() - 1].span.end;
            left = Expr { span, kind: ExprKind::Operation(Box::new(operators), exact(operands)) };
        }
        Ok(left)
    }

    fn operator(&mut self) -> Option<(usize, &'static str)> {
        self.peek().filter(|next| b"|&=!<>+-*/%".contains(next))?;
        let find = |operators: &[&'static str]| operators.iter().copied().find(|it| self.rest().starts_with(it));
        LEVELS.iter().enumerate().find_map(|(level, operators)| Some((level, find(operators)?)))
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let Some(sign @ (b'!' | b'-')) = self.peek() else { return self.traversal() };
        let start = self.at;
        self.at += 1;
        let operand = self.nested(self.ends_at_newline, Self::unary)?;
        let span = start..operand.span.end;
        let kind = match (sign, &operand.kind) {
            (b'!', _) => ExprKind::Not(Box::new(operand)),
            (_, ExprKind::Number(digits)) if !digits.starts_with('-') => ExprKind::Number(format!("-{digits}").into()),
            _ => ExprKind::Negative(Box::new(operand)),
        };
        Ok(Expr { span, kind })
    }

    fn traversal(&mut self) -> Parsed<Expr> {
        let base = self.term()?;
        let mut steps = Vec::new();
        while let Some(kind) = self.step()? {
            steps.push(Step { end: self.at, kind });
        }
        let Some(last) = steps.last() else { return Ok(base) };
        Ok(Expr { span: base.span.start..last.end, kind: ExprKind::Traversal(Box::new(base), exact(steps)) })
    }

    fn step(&mut self) -> Parsed<Option<StepKind>> {
        if self.take("[") {
            return self.nested(false, |parser| {
                let kind = if parser.take("*") { StepKind::Splat } else { StepKind::Index(Box::new(parser.expr()?)) };
                parser.expect("]").map(|()| Some(kind))
            });
        }
        if self.rest().starts_with("...") || !self.take(".") {
            return Ok(None);
        }
        let start = self.at;
        Ok(Some(match self.peek() {
            Some(b'*') => self.expect("*").map(|()| StepKind::LegacySplat)?,
            Some(b'0'..=b'9') => {
                let digits = self.take_while(|byte| byte.is_ascii_digit()).into();
                StepKind::Index(Box::new(Expr { span: start..self.at, kind: ExprKind::Number(digits) }))
            }
            _ => StepKind::Attribute(self.word()?.into()),
        }))
    }

    fn term(&mut self) -> Parsed<Expr> {
        let first = self.peek().ok_or_else(|| self.invalid())?;
        let start = self.at;
        let kind = match first {
            b'"' => self.quoted()?,
            b'<' => self.heredoc()?,
            b'0'..=b'9' => self.number(),
            b'(' | b'[' | b'{' => {
                self.at += 1;
                self.nested(false, |parser| match first {
                    b'(' => parser.parenthesized(),
                    b'[' => parser.tuple(),
                    _ => parser.object(),
                })?
            }
            _ => self.named()?,
        };
        Ok(Expr { span: start..self.at, kind })
    }

    fn number(&mut self) -> ExprKind {
        let start = self.at;
        self.take_while(|byte| byte.is_ascii_digit());
        for marks in [&["."][..], &["e", "E", "e+", "E+", "e-", "E-"]] {
            let mut after_marks = marks.iter().filter_map(|mark| self.rest().strip_prefix(mark));
            if let Some(digits) = after_marks.find(|rest| rest.starts_with(|next: char| next.is_ascii_digit())) {
                self.at = self.text.len() - digits.len();
                self.take_while(|byte| byte.is_ascii_digit());
            }
        }
        ExprKind::Number(self.text[start..self.at].into())
    }

    /// A variable, a keyword or a call.
    fn named(&mut self) -> Parsed<ExprKind> {
        let start = self.at;
        self.word()?;
        while self.rest().starts_with("::") {
            self.at += 2;
            self.word()?;
        }
        let (name, end) = (&self.text[start..self.at], self.at);
        if self.take("(") {
            return self.nested(false, |parser| parser.call(name));
        }
        self.at = end;
        Ok(match name {
            "null" => ExprKind::Null,
            "true" | "false" => ExprKind::Bool(name == "true"),
            _ => ExprKind::Variable(name.into()),
        })
    }

    fn call(&mut self, name: &str) -> Parsed<ExprKind> {
        let mut expands = false;
        let arguments = self.separated(")", |parser| {
            let argument = parser.expr();
            expands = parser.take("...");
            argument
        })?;
        Ok(ExprKind::Call(Box::new(Call { name: name.into(), arguments, expands })))
    }

    fn parenthesized(&mut self) -> Parsed<ExprKind> {
        let inner = self.expr()?;
        self.expect(")").map(|()| ExprKind::Parenthesized(Box::new(inner)))
    }

    fn tuple(&mut self) -> Parsed<ExprKind> {
        if self.take_word("for") {
            self.for_expression("]")
        } else {
            self.separated("]", Self::expr).map(ExprKind::Tuple)
        }
    }

    fn separated(&mut self, close: &str, mut element: impl FnMut(&mut Self) -> Parsed<Expr>) -> Parsed<Box<[Expr]>> {
        let mut elements = Vec::new();
        while !self.take(close) {
            elements.push(element(self)?);
            if !self.take(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(exact(elements))
    }

    fn object(&mut self) -> Parsed<ExprKind> {
        if self.take_word("for") {
            return self.for_expression("}");
        }
        self.ends_at_newline = true;
        let mut entries = Vec::new();
        loop {
            self.skip_space(true);
            if self.take("}") {
                return Ok(ExprKind::Object(exact(entries)));
            }
            let mut key = self.expr()?;
            if matches!(key.kind, ExprKind::Variable(_) | ExprKind::Null | ExprKind::Bool(_)) {
                key.kind = ExprKind::Text(self.text[key.span.clone()].into());
            }
            if !self.take("=") {
                self.expect(":")?;
            }
            entries.push((key, self.expr()?));
            if !self.take(",") && !matches!(self.peek(), Some(b'\n' | b'}')) {
                return Err(self.invalid());
            }
        }
    }

    fn for_expression(&mut self, close: &str) -> Parsed<ExprKind> {
        let (key_name, value_name, collection) = self.for_header()?;
        self.expect(":")?;
        let (mut key, mut value) = (None, self.expr()?);
        if close == "}" {
            self.expect("=>")?;
            key = Some(std::mem::replace(&mut value, self.expr()?));
        }
        let groups = self.take("...");
        let condition = self.take_word("if").then(|| self.expr()).transpose()?;
        self.expect(close)?;
        Ok(ExprKind::For(Box::new(For { key_name, value_name, collection, key, value, groups, condition })))
    }

    /// What follows `for`, up to the end of the collection.
    pub fn for_header(&mut self) -> Parsed<(Option<CompactString>, CompactString, Expr)> {
        let first = self.word()?;
        let (key, value) = if self.take(",") { (Some(first), self.word()?) } else { (None, first) };
        if !self.take_word("in") {
            return Err(self.invalid());
        }
        Ok((key.map(Into::into), value.into(), self.expr()?))
    }

    pub fn nested<T>(&mut self, ends_at_newline: bool, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_NESTING {
            return Err(SyntaxError::too_deep_at(self.text, self.at));
        }
        let outer = std::mem::replace(&mut self.ends_at_newline, ends_at_newline);
        self.depth += 1;
        let parsed = stacker::maybe_grow(STACK_RESERVE, STACK_STEP, || parse(self));
        (self.depth, self.ends_at_newline) = (self.depth - 1, outer);
        parsed
    }

    pub fn word(&mut self) -> Parsed<&'t str> {
        match self.peek() {
            Some(first) if is_word(first) && first != b'-' && !first.is_ascii_digit() => Ok(self.take_while(is_word)),
            _ => Err(self.invalid()),
        }
    }

    /// Takes a keyword, unless it is the start of a longer word or an object's key.
    pub fn take_word(&mut self, keyword: &str) -> bool {
        self.peek();
        let is_whole = |rest: &str| !rest.bytes().next().is_some_and(is_word) && !rest.trim_start().starts_with('=');
        self.rest().strip_prefix(keyword).is_some_and(is_whole) && self.take(keyword)
    }

    #[inline]
    pub fn take(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token.bytes().next() && self.rest().starts_with(token);
        self.at += if is_next { token.len() } else { 0 };
        is_next
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.take(token) { Ok(()) } else { Err(self.invalid()) }
    }

    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'t str {
        let start = self.at;
        self.at += self.text.as_bytes()[start..].iter().take_while(|&&byte| wanted(byte)).count();
        &self.text[start..self.at]
    }

    /// The first byte of the next token.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        match self.text.as_bytes().get(self.at) {
            Some(b' ' | b'\t' | b'\r' | b'\n' | b'#' | b'/') => self.skip_space(!self.ends_at_newline),
            next => return next.copied(),
        }
        self.text.as_bytes().get(self.at).copied()
    }

    fn skip_space(&mut self, with_newlines: bool) {
        loop {
            self.at += match &self.text.as_bytes()[self.at..] {
                [b' ' | b'\t' | b'\r', ..] => 1,
                [b'\n', ..] if with_newlines => 1,
                rest @ ([b'#', ..] | [b'/', b'/', ..]) => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
                [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map_or(rest.len() + 2, |end| end + 4),
                _ => return,
            };
        }
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    pub fn invalid(&self) -> SyntaxError {
        SyntaxError::invalid_at(self.text, self.at)
    }
}

/// Shrinking a vector in place may keep up to half of it spare, and a whole project's syntax is kept.
pub(super) fn exact<T>(mut all: Vec<T>) -> Box<[T]> {
    let mut fitted = Vec::with_capacity(all.len());
    fitted.append(&mut all);
    fitted.into()
}
