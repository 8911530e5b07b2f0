//! Makes values in the project's arena, within its limits on size.

use super::{Cause, Either, Entry, Length, List, Map, Origin, Piece, Reference, Rest, Slot, Text, Unknown, Value};
use crate::model::Project;
use crate::model::reads::Memo;

/// Strings, lists and choices can each double at every step. Past these, they are unknown.
const MAX_TEXT_BYTES: usize = 4 << 20;
const MAX_PIECES: usize = 20_000;
pub const MAX_ELEMENTS: usize = 50_000;
const MAX_OPTIONS: usize = 256;

impl<'p> Project<'p> {
    pub fn literal(&'p self, text: &'p str, origin: Option<Origin<'p>>) -> Value<'p> {
        let origin = origin.map(|origin| self.keep(origin));
        let pieces =
            if text.is_empty() { &[][..] } else { std::slice::from_ref(self.keep(Piece::Known(text, origin))) };
        Value::Text(self.keep(Text { pieces, whole: Some(text) }))
    }

    /// A string that is computed, and so written nowhere.
    pub fn string(&'p self, text: &str) -> Value<'p> {
        if text.len() > MAX_TEXT_BYTES { self.untraced() } else { self.literal(self.keep_text(text), None) }
    }

    /// Joins pieces. A gap that holds a string, a number or a bool gives its own pieces.
    pub fn text(&'p self, parts: impl IntoIterator<Item = Piece<'p>>) -> Value<'p> {
        let mut pieces = Vec::new();
        for part in parts {
            match part {
                Piece::Known("", _) => {}
                Piece::Gap(Value::Text(text)) => pieces.extend(text.pieces),
                Piece::Gap(Value::Number(number, origin)) => {
                    pieces.push(Piece::Known(self.keep_text(&number.to_string()), origin))
                }
                Piece::Gap(Value::Bool(value)) => pieces.push(Piece::Known(if value { "true" } else { "false" }, None)),
                Piece::Gap(Value::Null | Value::Failed | Value::List(_) | Value::Map(_)) => return Value::Failed,
                _ => pieces.push(part),
            }
            if pieces.len() > MAX_PIECES {
                return self.untraced();
            }
        }
        if pieces.iter().filter_map(|piece| piece.known()).map(str::len).sum::<usize>() > MAX_TEXT_BYTES {
            return self.untraced();
        }
        let whole = match pieces[..] {
            [Piece::Known(only, _)] => Some(only),
            _ => pieces.iter().map(|piece| piece.known()).collect::<Option<String>>().map(|all| self.keep_text(&all)),
        };
        Value::Text(self.keep(Text { pieces: self.keep_all(&pieces), whole }))
    }

    pub fn list(&'p self, items: impl IntoIterator<Item = Value<'p>>) -> Value<'p> {
        self.list_of(&Vec::from_iter(items.into_iter().map(Slot::Ready)), false, None)
    }

    pub fn list_of(&'p self, items: &[Slot<'p>], is_set: bool, rest: Option<Rest<'p>>) -> Value<'p> {
        if items.len() > MAX_ELEMENTS {
            return self.untraced();
        }
        Value::List(self.keep(List { items: self.keep_all(items), is_set, rest, identity: Memo::default() }))
    }

    /// Of two entries with one key, the later stays.
    pub fn map(&'p self, mut entries: Vec<Entry<'p>>, rest: Option<Rest<'p>>) -> Value<'p> {
        if !entries.is_sorted_by(|a, b| a.key < b.key) {
            entries.reverse();
            entries.sort_by_key(|entry| entry.key);
            entries.dedup_by_key(|entry| entry.key);
        }
        if entries.len() > MAX_ELEMENTS {
            return self.untraced();
        }
        Value::Map(self.keep(Map { entries: self.keep_all(&entries), rest, identity: Memo::default() }))
    }

    pub fn reference(&'p self, reference: Reference<'p>) -> Value<'p> {
        Value::Reference(self.keep(reference))
    }

    /// One of the options that don't fail.
    pub fn either(&'p self, selector: Value<'p>, options: impl IntoIterator<Item = Value<'p>>) -> Value<'p> {
        self.choice(selector, false, options.into_iter().collect())
    }

    pub fn choice(&'p self, selector: Value<'p>, is_conditional: bool, mut options: Vec<Value<'p>>) -> Value<'p> {
        let count = options.len();
        options.retain(|option| !matches!(option, Value::Failed));
        if options.len() < count {
            self.note_may_fail();
        }
        let total: usize = options.iter().map(|option| option.option_count()).sum();
        if total > MAX_OPTIONS {
            return self.unknown(Cause::Untraced, &options);
        }
        match options[..] {
            [] => Value::Failed,
            [only] => only,
            _ => {
                let (is_conditional, options) = (is_conditional && options.len() == count, self.keep_all(&options));
                Value::Either(self.keep(Either {
                    selector,
                    is_conditional,
                    options,
                    count: total as u16,
                    identity: Memo::default(),
                }))
            }
        }
    }

    /// `change` of a value, or of each of its options.
    pub fn each_option(&'p self, value: Value<'p>, change: &impl Fn(Value<'p>) -> Value<'p>) -> Value<'p> {
        let Value::Either(either) = value else { return change(value) };
        let options = either.options.iter().map(|&option| self.each_option(option, change));
        self.choice(either.selector, either.is_conditional, options.collect())
    }

    pub fn unknown(&'p self, cause: Cause<'p>, inputs: &[Value<'p>]) -> Value<'p> {
        self.unknown_text(cause, inputs, Length::default())
    }

    pub fn unknown_text(&'p self, cause: Cause<'p>, inputs: &[Value<'p>], length: Length) -> Value<'p> {
        if !matches!(cause, Cause::Variable(_) | Cause::Workspace | Cause::Folder(_)) {
            self.note_may_fail();
        }
        Value::Unknown(self.keep(Unknown { cause, inputs: self.keep_all(inputs), length, identity: Memo::default() }))
    }

    pub fn operation(&'p self, name: &'static str, inputs: &[Value<'p>]) -> Value<'p> {
        self.unknown(Cause::Operation(name), inputs)
    }

    pub fn untraced(&'p self) -> Value<'p> {
        self.unknown(Cause::Untraced, &[])
    }

    /// A slot whose value is worked out once, when it is first needed.
    pub fn lazily(&'p self, work: impl Fn() -> Value<'p> + Copy + 'p) -> Slot<'p> {
        // `try` must see a failure wherever it is.
        if self.is_trying() {
            return Slot::Ready(work());
        }
        let memo = Memo::default();
        Slot::Lazy(self.keep(move || self.remembered(&memo, work)))
    }
}
