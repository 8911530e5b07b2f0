//! The grammar makes a node of every space and of every character in a string, and those are most of a file. So
//! tree-sitter is given an item without them, which it parses about three times as fast.

use std::ops::Range;

use super::{Token, TokenKind, tokens};

pub(super) struct Compact {
    pub text: String,
    /// For each byte of `text`, where it is in the file.
    origins: Vec<u32>,
}

impl Compact {
    pub fn new(file: &str, item: Range<usize>) -> Self {
        let mut compact = Self { text: String::new(), origins: Vec::new() };
        let mut previous: Option<Token> = None;
        for token in tokens(file, item).filter(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::Newline)) {
            let span = token.span.clone();
            if previous.is_some_and(|previous| previous.span.end < span.start && would_join(previous.kind, token.kind))
            {
                compact.add(' ', span.start);
            }
            let (source, dropped) = (&file[span.clone()], plain_text(&file[span.clone()], token.kind));
            for kept in [0..dropped.start, dropped.end..source.len()] {
                compact.text += &source[kept.clone()];
                compact.origins.extend((span.start + kept.start) as u32..(span.start + kept.end) as u32);
            }
            if token.kind == TokenKind::Heredoc {
                compact.add('\n', span.end - 1);
            }
            previous = Some(token);
        }
        compact
    }

    /// A range of the compact text, in the file.
    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        let of = |at: usize| self.origins.get(at).or(self.origins.last()).map_or(0, |&origin| origin as usize);
        of(range.start)..if range.is_empty() { of(range.start) } else { of(range.end - 1) + 1 }
    }

    fn add(&mut self, space: char, origin: usize) {
        self.text.push(space);
        self.origins.push(origin as u32);
    }
}

/// Whether two tokens could be read as one without a space between them.
fn would_join(first: TokenKind, second: TokenKind) -> bool {
    use TokenKind::{Equals, Heredoc, Other, Word};
    matches!((first, second), (Word | Other, Word | Other | Heredoc) | (Equals | Other, Equals | Other))
}

/// The text at the start of a string or heredoc that holds no escape and no interpolation.
fn plain_text(source: &str, kind: TokenKind) -> Range<usize> {
    let marker = || source.find(['$', '%']).unwrap_or(source.len());
    match kind {
        TokenKind::Quoted => 1..1 + source[1..].find(['$', '%', '\\', '"']).unwrap_or(0),
        TokenKind::Heredoc => {
            source.find('\n').zip(source[..marker()].rfind('\n')).map_or(0..0, |(first, last)| first..last)
        }
        _ => 0..0,
    }
}
