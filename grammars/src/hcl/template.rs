//! Reads quoted strings, heredocs and template files.

use std::ops::Range;

use super::lexer::is_word;
use super::parser::{Parsed, Parser, exact};
use super::strings::unescape;
use super::syntax::{Expr, ExprKind, For, Part};

/// A whole file, as `templatefile` reads it.
pub fn parse_template(text: &str) -> Parsed<Expr> {
    let parts = Parser::new(text, 0).template(Form::File)?;
    Ok(Expr { span: 0..text.len(), kind: ExprKind::Template(parts) })
}

#[derive(Clone, Copy, PartialEq)]
enum Form<'t> {
    Quoted,
    Heredoc { delimiter: &'t str, is_indented: bool },
    File,
}

/// A template's pieces in source order, before directives are paired up.
enum Piece {
    /// Never runs past the end of a line.
    Text(Range<usize>),
    Interpolation(Expr),
    If(Expr),
    For(Box<For>),
    Keyword(&'static str),
}

struct Marked {
    piece: Piece,
    span: Range<usize>,
    /// Whether `~` strips the white space before it, and after it.
    strips: [bool; 2],
}

impl<'t> Parser<'t> {
    pub(super) fn quoted(&mut self) -> Parsed<ExprKind> {
        self.at += 1;
        let start = self.at;
        let plain = self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'$' | b'%' | b'\n'));
        if self.rest().starts_with('"') {
            self.at += 1;
            return Ok(ExprKind::Text(plain.into()));
        }
        self.at = start;
        let parts = self.template(Form::Quoted)?;
        Ok(match &*parts {
            [Part::Text(text, _)] => ExprKind::Text(text.clone()),
            _ => ExprKind::Template(parts),
        })
    }

    pub(super) fn heredoc(&mut self) -> Parsed<ExprKind> {
        self.expect("<<")?;
        let is_indented = self.rest().starts_with('-');
        self.at += usize::from(is_indented);
        let delimiter = self.take_while(is_word);
        self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
        if delimiter.is_empty() || !self.rest().starts_with('\n') {
            return Err(self.invalid());
        }
        self.at += 1;
        self.template(Form::Heredoc { delimiter, is_indented }).map(ExprKind::Template)
    }

    fn template(&mut self, form: Form<'t>) -> Parsed<Box<[Part]>> {
        let mut pieces = self.nested(false, |parser| parser.pieces(form))?;
        strip_at_markers(self.text, &mut pieces);
        if let Form::Heredoc { is_indented: true, .. } = form {
            strip_indentation(self.text, &mut pieces);
        }
        match self.parts(&mut pieces.into_iter(), form)? {
            (parts, None) => Ok(parts),
            (_, Some(_)) => Err(self.invalid()),
        }
    }

    fn pieces(&mut self, form: Form<'t>) -> Parsed<Vec<Marked>> {
        let mut pieces = Vec::new();
        while !self.take_end(form)? {
            let start = self.at;
            if self.rest().starts_with("${") || self.rest().starts_with("%{") {
                pieces.push(self.marked()?);
            } else {
                self.skip_text(form)?;
                pieces.push(Marked { piece: Piece::Text(start..self.at), span: start..self.at, strips: [false; 2] });
            }
        }
        Ok(pieces)
    }

    fn take_end(&mut self, form: Form) -> Parsed<bool> {
        let rest = self.rest();
        let length = match form {
            Form::File => rest.is_empty().then_some(0),
            _ if rest.is_empty() => return Err(self.invalid()),
            Form::Quoted => rest.starts_with('"').then_some(1),
            Form::Heredoc { delimiter, .. } if self.text[..self.at].ends_with('\n') => {
                let line = rest.split('\n').next().unwrap_or(rest).trim_end();
                (line.trim_start() == delimiter).then_some(line.len())
            }
            Form::Heredoc { .. } => None,
        };
        self.at += length.unwrap_or(0);
        Ok(length.is_some())
    }

    fn skip_text(&mut self, form: Form) -> Parsed<()> {
        loop {
            self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'$' | b'%' | b'\n'));
            self.at += match (self.rest().as_bytes(), form == Form::Quoted) {
                ([b'\n', ..], true) => return Err(self.invalid()),
                ([b'\n', ..], false) => break self.at += 1,
                ([] | [b'$' | b'%', b'{', ..], _) | ([b'"', ..], true) => break,
                ([b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..], _) => 3,
                ([b'\\', b'"' | b'\\', ..], true) => 2,
                _ => 1,
            };
        }
        Ok(())
    }

    /// An interpolation or a directive.
    fn marked(&mut self) -> Parsed<Marked> {
        let (start, is_directive) = (self.at, self.rest().starts_with('%'));
        self.at += 2;
        let strips_before = self.take("~");
        let piece = match is_directive.then(|| self.word()).transpose()? {
            None => Piece::Interpolation(self.expr()?),
            Some("if") => Piece::If(self.expr()?),
            Some("for") => {
                let (key_name, value_name, collection) = self.for_header()?;
                let value = Expr { span: self.at..self.at, kind: ExprKind::Null };
                Piece::For(Box::new(For {
                    key_name,
                    value_name,
                    collection,
                    key: None,
                    value,
                    groups: false,
                    condition: None,
                }))
            }
            Some(word) => {
                let keyword = ["else", "endif", "endfor"].into_iter().find(|&keyword| keyword == word);
                Piece::Keyword(keyword.ok_or_else(|| self.invalid())?)
            }
        };
        let strips_after = self.take("~");
        self.expect("}")?;
        Ok(Marked { piece, span: start..self.at, strips: [strips_before, strips_after] })
    }

    /// The parts up to the next `else`, `endif` or `endfor` that is not their own, and that keyword with its span.
    #[allow(clippy::type_complexity)]
    fn parts(
        &mut self,
        pieces: &mut std::vec::IntoIter<Marked>,
        form: Form,
    ) -> Parsed<(Box<[Part]>, Option<(&'static str, Range<usize>)>)> {
        let mut parts = Vec::new();
        while let Some(Marked { piece, span, .. }) = pieces.next() {
            let mut body = |parser: &mut Self, start: usize| match parser.nested(false, |it| it.parts(pieces, form))? {
                (parts, Some((keyword, end))) => {
                    Ok((Expr { span: start..end.start, kind: ExprKind::Template(parts) }, keyword, end.end))
                }
                (_, None) => Err(parser.invalid()),
            };
            let (kind, end) = match piece {
                Piece::Keyword(keyword) => return Ok((exact(parts), Some((keyword, span)))),
                Piece::Text(range) => {
                    parts.push(Part::Text(decode(&self.text[range.clone()], form), range));
                    continue;
                }
                Piece::Interpolation(expr) => {
                    parts.push(Part::Interpolation(expr));
                    continue;
                }
                Piece::If(condition) => {
                    let (yes, keyword, end) = body(self, span.end)?;
                    let nothing = Expr { span: end..end, kind: ExprKind::Template(Box::new([])) };
                    let rest = if keyword == "else" { body(self, end)? } else { (nothing, keyword, end) };
                    let (no, "endif", end) = rest else { return Err(self.invalid()) };
                    (ExprKind::Conditional(Box::new([condition, yes, no])), end)
                }
                Piece::For(mut each) => {
                    let (value, "endfor", end) = body(self, span.end)? else { return Err(self.invalid()) };
                    each.value = value;
                    (ExprKind::For(each), end)
                }
            };
            parts.push(Part::Directive(Expr { span: span.start..end, kind }));
        }
        Ok((exact(parts), None))
    }
}

fn decode(raw: &str, form: Form) -> compact_str::CompactString {
    if !raw.contains(['{', '\\']) {
        return raw.into();
    }
    let text = raw.replace("$${", "${").replace("%%{", "%{");
    if form == Form::Quoted { unescape(&text).into() } else { text.into() }
}

/// As in Terraform, `~` reaches no further than the neighbouring line.
fn strip_at_markers(text: &str, pieces: &mut [Marked]) {
    for at in 1..pieces.len() {
        let [before, after] = &mut pieces[at - 1..=at] else { continue };
        if let (Piece::Text(range), true) = (&mut before.piece, after.strips[0]) {
            range.end = range.start + text[range.clone()].trim_end().len();
        }
        if let (true, Piece::Text(range)) = (before.strips[1], &mut after.piece) {
            range.start = range.end - text[range.clone()].trim_start().len();
        }
    }
}

/// `<<-` takes from each line the indentation of the least indented one that isn't blank.
fn strip_indentation(text: &str, pieces: &mut [Marked]) {
    let (mut least, mut starts_line, mut starts) = (usize::MAX, true, Vec::new());
    for Marked { piece, .. } in pieces {
        let Piece::Text(range) = piece else {
            least = if std::mem::take(&mut starts_line) { 0 } else { least };
            continue;
        };
        let line = &text[range.clone()];
        let is_blank = line.trim_start().is_empty() && line.ends_with('\n');
        if std::mem::replace(&mut starts_line, line.ends_with('\n')) && !is_blank {
            least = least.min(line.chars().take_while(|next| next.is_whitespace()).count());
            starts.push(range);
        }
    }
    for range in starts {
        range.start += text[range.clone()].chars().take(least).map(char::len_utf8).sum::<usize>();
    }
}
