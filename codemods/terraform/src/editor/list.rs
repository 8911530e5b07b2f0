//! A list as people lay it out: runs of elements under comment headings. Comments stay with what they describe when
//! lists are merged or sorted.

use std::collections::{HashMap, HashSet};

use iacfix_grammars::hcl::{TokenKind, tokens};

use crate::model::{Attribute, Expr};

/// A list longer than this gets a line for each element.
const MAX_INLINE_WIDTH: usize = 100;

#[derive(Default)]
pub struct List<'p> {
    runs: Vec<Run<'p>>,
    /// Comments after the last element.
    footer: Vec<&'p str>,
    is_multiline: bool,
}

#[derive(Default)]
struct Run<'p> {
    after_blank_line: bool,
    heading: Vec<&'p str>,
    elements: Vec<Element<'p>>,
}

struct Element<'p> {
    value: Expr<'p>,
    /// False for an expression that stands for a whole list.
    is_single: bool,
    comments: Vec<&'p str>,
}

impl<'p> List<'p> {
    /// A list written in place, or else one element that stands for all that the expression gives.
    pub fn new(list: Expr<'p>) -> Self {
        let Some(values) = list.elements() else {
            let elements = Vec::from_iter((!list.is_null()).then(|| Element {
                value: list,
                is_single: false,
                comments: Vec::new(),
            }));
            return Self { runs: vec![Run { elements, ..Run::default() }], ..Self::default() };
        };
        let (text, span) = (list.site.file.text, list.node.span.clone());
        let mut parsed =
            Self { runs: vec![Run::default()], footer: Vec::new(), is_multiline: list.text().contains('\n') };
        let mut at = span.start;
        for value in values.into_iter().map(Some).chain([None]) {
            let (mut newlines, mut in_a_row, mut run) = (0, 0, Run::default());
            for token in tokens(text, at..value.map_or(span.end, |value| value.node.span.start)) {
                in_a_row = if token.kind == TokenKind::Newline { in_a_row + 1 } else { 0 };
                newlines += in_a_row;
                run.after_blank_line |= in_a_row > 1 && run.heading.is_empty() && at != span.start;
                if token.kind == TokenKind::Comment {
                    let previous =
                        parsed.runs.last_mut().and_then(|run| run.elements.last_mut()).filter(|_| newlines == 0);
                    previous.map_or(&mut run.heading, |element| &mut element.comments).push(&text[token.span]);
                }
            }
            let Some(value) = value else {
                parsed.footer = run.heading;
                break;
            };
            if run.after_blank_line || !run.heading.is_empty() {
                parsed.runs.push(run);
            }
            let last = parsed.runs.len() - 1;
            parsed.runs[last].elements.push(Element { value, is_single: true, comments: Vec::new() });
            at = value.node.span.end;
        }
        parsed
    }

    /// The list of an attribute that is going away, with the attribute's own comments.
    pub fn moved_from(attribute: Attribute<'p>) -> Self {
        let (above, after) = attribute.comments();
        Self::new(attribute.value()).described_by(after).headed(above)
    }

    /// Adds comments that followed the whole list: after its only element, or else above the first.
    pub(super) fn described_by(mut self, comments: Vec<&'p str>) -> Self {
        let mut elements = self.runs.iter_mut().flat_map(|run| &mut run.elements);
        let (Some(only), None) = (elements.next(), elements.next()) else { return self.headed(comments) };
        only.comments.extend(comments);
        self
    }

    /// Puts comments above the first element.
    pub fn headed(mut self, comments: Vec<&'p str>) -> Self {
        let first = self.runs.iter_mut().find(|run| !run.elements.is_empty());
        first.map_or(&mut self.footer, |run| &mut run.heading).splice(0..0, comments);
        self
    }

    /// Takes out the directives that head the list. Their tools look above the attribute.
    pub(super) fn take_directives(&mut self) -> Vec<&'p str> {
        let first = self.runs.iter_mut().find(|run| !run.elements.is_empty());
        first
            .map(|run| run.heading.extract_if(.., |it| super::comments::is_directive(it)).collect())
            .unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.elements().next().is_none()
    }

    /// Each element with its comments: a heading goes to the first element under it, and the footer to the last.
    pub fn into_commented(self) -> Vec<(Expr<'p>, Vec<&'p str>)> {
        let (mut all, mut pending) = (Vec::new(), Vec::new());
        for run in self.runs {
            pending.extend(run.heading);
            all.extend(
                run.elements
                    .into_iter()
                    .map(|element| (element.value, [std::mem::take(&mut pending), element.comments].concat())),
            );
        }
        if let Some((_, comments)) = all.last_mut() {
            comments.extend(self.footer);
        }
        all
    }

    pub fn has_repeats(&self) -> bool {
        let mut seen = HashSet::new();
        !self.elements().all(|element| seen.insert(element.value.spelling()))
    }

    pub fn comments(&self) -> Vec<&'p str> {
        let inside = |element: &Element<'p>| {
            super::comments::comments_in(element.value.site.file, element.value.node.span.clone())
        };
        let of_elements = self.elements().flat_map(|element| element.comments.iter().copied().chain(inside(element)));
        self.runs.iter().flat_map(|run| &run.heading).chain(&self.footer).copied().chain(of_elements).collect()
    }

    /// One list with each element once. Elements under no heading come first, so that no heading seems to cover them.
    pub fn union(lists: impl IntoIterator<Item = Self>) -> Self {
        let (mut merged, mut plain) = (Self::default(), Run::default());
        for list in lists {
            for run in list.runs {
                if run.heading.is_empty() { plain.elements.extend(run.elements) } else { merged.runs.push(run) }
            }
            merged.footer.extend(list.footer);
            merged.is_multiline |= list.is_multiline;
        }
        // Last for now: of two equal elements, the one under a heading stays.
        merged.runs.push(plain);
        merged.remove_repeats();
        merged.runs.rotate_right(1);
        merged
    }

    fn remove_repeats(&mut self) {
        let mut places: HashMap<String, (usize, usize)> = HashMap::new();
        for at in 0..self.runs.len() {
            let mut absorbed_by = None;
            for element in std::mem::take(&mut self.runs[at].elements) {
                let inner_comments =
                    super::comments::comments_in(element.value.site.file, element.value.node.span.clone());
                let next = (at, self.runs[at].elements.len());
                let (run, position) =
                    *places.entry(format!("{}{}", element.is_single, element.value.spelling())).or_insert(next);
                if (run, position) == next {
                    self.runs[at].elements.push(element);
                } else {
                    add_new(
                        &mut self.runs[run].elements[position].comments,
                        [inner_comments, element.comments].concat(),
                    );
                    absorbed_by = Some(run);
                }
            }
            if let Some(run) = absorbed_by.filter(|_| self.runs[at].elements.is_empty()) {
                let heading = std::mem::take(&mut self.runs[at].heading);
                add_new(&mut self.runs[run].heading, heading);
            }
        }
    }

    /// Removes elements, and returns the comments that described only them.
    pub fn remove(&mut self, values: &[Expr<'p>]) -> Vec<&'p str> {
        let mut comments = Vec::new();
        for run in &mut self.runs {
            let removed: Vec<_> = run.elements.extract_if(.., |element| values.contains(&element.value)).collect();
            if run.elements.is_empty() {
                comments.append(&mut run.heading);
            }
            comments.extend(removed.into_iter().flat_map(|element| element.comments));
        }
        if self.is_empty() {
            comments.append(&mut self.footer);
        }
        comments
    }

    /// Sorts within each run, and says whether anything moved. Elements without a key keep their order, after the rest.
    pub fn sort_by<K: Ord>(&mut self, key: impl Fn(Expr<'p>) -> Option<K>) -> bool {
        let order = |element: &Element<'p>| key(element.value).ok_or(());
        let moves = self.runs.iter().any(|run| !run.elements.is_sorted_by_key(order));
        self.runs.iter_mut().for_each(|run| run.elements.sort_by_cached_key(order));
        moves
    }

    /// The expression, not yet indented. A part that isn't written in place may be a set or null, which `concat` rejects.
    pub fn render(&self) -> String {
        let elements: Vec<_> = self.elements().collect();
        let has_comments = !self.footer.is_empty()
            || self.runs.iter().any(|run| !run.heading.is_empty())
            || elements.iter().any(|element| !element.comments.is_empty());
        match elements[..] {
            [only] if !only.is_single && !has_comments => return only.value.argument_text(),
            _ if elements.iter().any(|element| !element.is_single) => {
                return format!("distinct(flatten({}))", self.one_per_line());
            }
            _ => {}
        }
        let inline =
            format!("[{}]", elements.iter().map(|element| element.value.text()).collect::<Vec<_>>().join(", "));
        if self.is_multiline || has_comments || inline.len() > MAX_INLINE_WIDTH { self.one_per_line() } else { inline }
    }

    fn one_per_line(&self) -> String {
        let mut lines = vec!["[".to_owned()];
        for run in self.runs.iter().filter(|run| !run.elements.is_empty()) {
            lines.extend((run.after_blank_line && lines.len() > 1).then(String::new));
            lines.extend(run.heading.iter().map(|&comment| comment.to_owned()));
            lines.extend(run.elements.iter().map(|element| {
                let value = match element.is_single {
                    true => format!("{},", element.value.text()),
                    false => format!("coalesce({}, []),", element.value.bare_text()),
                };
                super::commented(&value, &element.comments)
            }));
        }
        lines.extend(self.footer.iter().chain(&["]"]).map(|&line| line.to_owned()));
        lines.join("\n")
    }

    fn elements(&self) -> impl Iterator<Item = &Element<'p>> {
        self.runs.iter().flat_map(|run| &run.elements)
    }
}

fn add_new<'p>(comments: &mut Vec<&'p str>, more: Vec<&'p str>) {
    for comment in more {
        if !comments.contains(&comment) {
            comments.push(comment);
        }
    }
}
