//! HCL as `tofu fmt` sees it: lines, each with an optional `=` and trailing comment that it aligns with its neighbours.

use std::ops::Range;

use super::lexer::{TokenKind, tokens};

/// A string, heredoc or block comment that spans several lines of the file is part of one line here.
#[derive(Debug, Default, Clone)]
pub struct Line {
    pub start: usize,
    /// From the first token to the last. Empty for a blank line.
    pub content: Range<usize>,
    /// After the line ending.
    pub end: usize,
    pub is_comment: bool,
    /// Brackets opened, less those closed.
    pub net_brackets: isize,
    /// The white space before the `=`, if the value ends on this line.
    before_equals: Option<Range<usize>>,
    /// The white space before a `#` or `//` comment that follows code.
    pub before_comment: Option<Range<usize>>,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.content.is_empty()
    }

    /// Whether its columns depend on its neighbours.
    pub fn is_aligned(&self) -> bool {
        self.before_equals.is_some() || self.before_comment.is_some()
    }
}

pub struct Lines(pub Vec<Line>);

impl Lines {
    pub fn new(text: &str) -> Self {
        let mut lines = Vec::new();
        let mut line = Line { start: text.len() - text.trim_start_matches('\u{feff}').len(), ..Line::default() };
        // Counted from the first `=`.
        let mut value_brackets: Option<isize> = None;
        let mut finish = |mut line: Line, end: usize, value_brackets: Option<isize>| {
            line.end = end;
            line.before_equals.take_if(|_| value_brackets != Some(0));
            if line.is_blank() {
                line.content = line.start..line.start;
            }
            lines.push(line);
        };
        for token in tokens(text, 0..text.len()) {
            let (gap, is_first) = (line.content.end..token.span.start, line.is_blank());
            let mut brackets = 0;
            match token.kind {
                TokenKind::Newline => {
                    let next = Line { start: token.span.end, ..Line::default() };
                    finish(std::mem::replace(&mut line, next), token.span.end, value_brackets.take());
                    continue;
                }
                TokenKind::Open => brackets = 1,
                TokenKind::Close => brackets = -1,
                TokenKind::Equals if !is_first && value_brackets.is_none() => {
                    (line.before_equals, value_brackets) = (Some(gap), Some(0));
                }
                TokenKind::Comment if !is_first && !text[token.span.clone()].starts_with("/*") => {
                    line.before_comment = Some(gap)
                }
                TokenKind::Quoted if text[token.span.clone()].contains('\n') => line.before_equals = None,
                _ => {}
            }
            line.net_brackets += brackets;
            value_brackets = value_brackets.map(|open| open + brackets);
            line.is_comment = token.kind == TokenKind::Comment && (is_first || line.is_comment);
            line.content = if is_first { token.span } else { line.content.start..token.span.end };
        }
        finish(line, text.len(), value_brackets);
        Self(lines)
    }

    /// The index of the line that holds an offset.
    pub fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|line| line.start <= offset).saturating_sub(1)
    }

    pub fn indent<'t>(&self, text: &'t str, offset: usize) -> &'t str {
        let line = &self.0[self.at(offset)];
        &text[line.start..line.content.start]
    }

    /// One level of indentation, as the file's first indented line has it.
    pub fn indent_unit<'t>(&self, text: &'t str) -> &'t str {
        let is_first_in_block = |pair: &&[Line]| pair[0].net_brackets > 0 && pair[0].start == pair[0].content.start;
        let indents =
            self.0.windows(2).filter(is_first_in_block).map(|pair| &text[pair[1].start..pair[1].content.start]);
        indents.into_iter().find(|indent| !indent.is_empty()).unwrap_or("  ")
    }
}

/// An expression as the whole value of an argument. There, a line break outside its own brackets would end it.
pub fn as_argument(expression: &str) -> String {
    let mut depth = 0;
    let is_spread = tokens(expression, 0..expression.len()).any(|token| {
        depth += isize::from(token.kind == TokenKind::Open) - isize::from(token.kind == TokenKind::Close);
        depth == 0 && token.kind == TokenKind::Newline
    });
    if is_spread { format!("(\n{expression}\n)") } else { expression.to_owned() }
}

/// Indents a balanced fragment by its brackets, under `base`, and aligns it. The first line gets no indentation.
pub fn lay_out(fragment: &str, base: &str, unit: &str) -> String {
    // For each level: how many brackets the line that opened it has left open.
    let mut levels: Vec<isize> = Vec::new();
    let mut text = String::new();
    for line in Lines::new(fragment).0 {
        let mut closed = -line.net_brackets;
        while closed > 0
            && let Some(open) = levels.pop()
        {
            levels.extend((open > closed).then_some(open - closed));
            closed -= open;
        }
        if !line.is_blank() {
            text += &format!("{base}{}{}", unit.repeat(levels.len()), &fragment[line.content.clone()]);
        }
        text += fragment[line.content.end..line.end].trim_start_matches([' ', '\t']);
        levels.extend((line.net_brackets > 0).then_some(line.net_brackets));
    }
    let aligned = align(&text);
    aligned.strip_prefix(base).unwrap_or(&aligned).to_owned()
}

/// Pads each run of `=`, and then each run of trailing comments, to one column.
pub fn align(text: &str) -> String {
    let text = align_column(text, |line| line.before_equals.clone());
    align_column(&text, |line| line.before_comment.clone())
}

fn align_column(text: &str, gap_of: impl Fn(&Line) -> Option<Range<usize>>) -> String {
    let (mut aligned, mut copied) = (String::new(), 0);
    for run in Lines::new(text).0.split(|line| gap_of(line).is_none()) {
        let cells =
            run.iter().filter_map(|line| gap_of(line).map(|gap| (text[line.start..gap.start].chars().count(), gap)));
        let widest = cells.clone().map(|(width, _)| width).max().unwrap_or(0);
        for (width, gap) in cells {
            aligned += &text[copied..gap.start];
            aligned += &" ".repeat(widest - width + 1);
            copied = gap.end;
        }
    }
    aligned + &text[copied..]
}
