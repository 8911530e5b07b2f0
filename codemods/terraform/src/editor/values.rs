//! Changes to a value, made where each part of it is written.

use std::ops::Range;

use iacfix_grammars::hcl::escaped;

use super::Editor;
use crate::model::{Attribute, Block, Expr, Origin, Piece, Reference, Value};

/// Stands for a gap in [`Value::sketch`].
pub const GAP: char = '\0';

/// New text for a range of a string's [sketch](Value::sketch).
#[derive(Debug, PartialEq)]
pub struct Change {
    pub range: Range<usize>,
    pub text: String,
}

impl Change {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    /// Replaces all that lies between what the two start and end with.
    pub fn between(old: &str, new: &str) -> Self {
        let same = |(a, b): &(char, char)| a == b;
        let start: usize = old.chars().zip(new.chars()).take_while(same).map(|(it, _)| it.len_utf8()).sum();
        let ends = old[start..].chars().rev().zip(new[start..].chars().rev());
        let end: usize = ends.take_while(same).map(|(it, _)| it.len_utf8()).sum();
        Self::new(start..old.len() - end, &new[start..new.len() - end])
    }

    /// `changes` are in order, and don't overlap.
    pub fn apply(changes: &[Self], old: &str) -> String {
        changes.iter().rev().fold(old.to_owned(), |mut text, change| {
            text.replace_range(change.range.clone(), &change.text);
            text
        })
    }
}

impl Value<'_> {
    /// The string, with a [`GAP`] for each part that isn't known.
    pub fn sketch(self) -> String {
        self.with_gaps("\0")
    }
}

impl<'p> Editor<'p> {
    /// Changes a string that `argument` is or holds. Gives up if anything else reads the source that would change.
    pub fn rewrite(&mut self, argument: Expr<'p>, string: Value<'p>, changes: &[Change]) {
        let (pieces, length) = (written_pieces(string), string.sketch().len());
        let mut ends = ["", ""];
        for change in changes {
            let places = pieces.iter().filter_map(|(range, origin)| narrowed(range, (*origin)?, &change.range));
            let is_own =
                |place: &Origin<'p>| place.site.is_some_and(|it| argument.is_only_reader_of(it, place.range()));
            match places.clone().find(is_own) {
                Some(place) if place.source() == change.text => return self.refuse("a function changes its case"),
                Some(place) => self.replace_literal(place, &escaped(&change.text)),
                None if change.range == (0..0) => ends[0] = &change.text,
                None if change.range == (length..length) => ends[1] = &change.text,
                None => return self.refuse(shared(places.clone().next())),
            }
        }
        let whole = || argument.descendants().into_iter().find(|part| part.evaluate().equals(string));
        match (ends, whole) {
            (["", ""], _) => {}
            ([before, after], whole) if let Some(whole) = whole() => self.surround(whole, before, after),
            _ => self.refuse(shared(None)),
        }
    }

    /// Has a reference that `argument` is made from read another attribute. `form` is text around one `{attribute}`.
    pub fn reread(&mut self, argument: Expr<'p>, reference: Reference<'p>, form: &str) {
        let (before, rest) = form.split_once('{').unwrap_or(("", form));
        let (attribute, after) = rest.split_once('}').unwrap_or((rest, ""));
        let old = format!(".{}", reference.attribute.unwrap_or_default());
        let own = reference.written.filter(|it| it.text().ends_with(&old)).filter(|it| {
            // In a splat, the attribute is read of many.
            argument.is_only_reader_of(it.site, it.node.span.clone())
                && (before.is_empty() && after.is_empty() || !it.may_be_list())
        });
        let (place, text) = match own {
            Some(written) => (written, format!("{}.{attribute}", &written.text()[..written.text().len() - old.len()])),
            None if let Some(text) = argument.only_reference().and_then(|_| argument.sibling_attribute(attribute)) => {
                (argument.bare(), text)
            }
            None => return self.refuse(shared(reference.written.map(Expr::whole_origin))),
        };
        if before.is_empty() && after.is_empty() {
            return self.replace(place, &text);
        }
        let wrapper = place.site.all_attributes().into_iter().flat_map(|it| it.value().descendants());
        let place = wrapper.into_iter().find(|outer| outer.bare().node.span == place.node.span).unwrap_or(place);
        self.replace(place, &format!("\"{}${{{text}}}{}\"", escaped(before), escaped(after)));
    }

    /// Gives an argument's value to a sibling, of which only one may be a list.
    pub fn move_to_sibling(&mut self, block: Block<'p>, argument: Attribute<'p>, sibling: &str) {
        if block.attribute(sibling).is_some() {
            return self.refuse(format!("`{sibling}` is set too"));
        }
        let (value, wants_list) = (argument.value(), block.site.facts().is_list_name(sibling, block.is_top_level()));
        match (value.single_elements().as_deref(), value.may_be_list(), wants_list) {
            (_, true, true) | (_, false, false) => {}
            (_, false, true) => self.replace(value, &format!("[{}]", value.text())),
            (Some([only]), true, false) => self.replace(value, &only.argument_text()),
            (_, true, false) => return self.refuse(format!("`{sibling}` takes one value, and this is a list")),
        }
        self.rename_attribute(argument, sibling);
    }

    fn surround(&mut self, string: Expr<'p>, before: &str, after: &str) {
        let inner = match string.text().strip_prefix('"').filter(|_| string.is_string()) {
            Some(rest) => rest[..rest.len() - 1].to_owned(),
            None if string.text().contains('\n') => return self.refuse("the value is spread over several lines"),
            None => format!("${{{}}}", string.text()),
        };
        self.replace(string, &format!("\"{}{inner}{}\"", escaped(before), escaped(after)));
    }
}

/// Each known piece's range in the sketch, with exactly where it is written if that can be told.
fn written_pieces(string: Value) -> Vec<(Range<usize>, Option<Origin>)> {
    let mut end = 0;
    let place = |piece| {
        let start = end;
        let Piece::Known(text, origin) = piece else {
            end += GAP.len_utf8();
            return (start..end, None);
        };
        end += text.len();
        // A function may have changed its case, or taken it from a longer literal.
        let exact = origin.and_then(|origin| {
            let (source, text) = (origin.source().to_ascii_lowercase(), text.to_ascii_lowercase());
            let at = source.find(&text).filter(|&at| source.rfind(&text) == Some(at) && !source.contains('\\'))?;
            Some(Origin { start: origin.start + at, end: origin.start + at + text.len(), ..*origin })
        });
        (start..end, exact)
    };
    string.pieces().into_iter().map(place).collect()
}

fn narrowed<'p>(piece: &Range<usize>, origin: Origin<'p>, wanted: &Range<usize>) -> Option<Origin<'p>> {
    let shifted = |offset: usize| origin.start + offset - piece.start;
    (piece.start <= wanted.start && wanted.end <= piece.end).then(|| Origin {
        start: shifted(wanted.start),
        end: shifted(wanted.end),
        ..origin
    })
}

fn shared(place: Option<Origin>) -> String {
    match place.map(|place| (place.site, place.file.path)) {
        Some((Some(site), _)) => {
            format!("the value is written in `{}`, and more than this argument may read it", site.address())
        }
        Some((None, path)) => format!("the value is written in {path}, which iacfix doesn't rewrite"),
        None => "the value is computed, and not written in one place".to_owned(),
    }
}
