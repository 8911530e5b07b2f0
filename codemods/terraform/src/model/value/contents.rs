//! What is inside a value. A *leaf* is something that it can hold; an *ingredient* is anything that it is made from.

use rustc_hash::FxHashSet;

use super::{Origin, Piece, Reference, Value};

impl<'p> Value<'p> {
    /// The single values that this can hold, inside collections too. `null` and `""` stand for nothing, and are left out.
    pub fn leaves(self) -> Vec<Self> {
        let is_leaf = |value: &Self| match value {
            Self::Text(text) => !text.pieces.is_empty(),
            Self::Reference(reference) => reference.called_module().is_none(),
            Self::Bool(_) | Self::Number(..) | Self::Unknown(_) => true,
            Self::Null | Self::Failed | Self::List(_) | Self::Map(_) | Self::Either(_) => false,
        };
        let mut all = self.walk(Self::add_contents);
        all.retain(is_leaf);
        all
    }

    /// The leaves, and all that went into them through templates, operators and functions.
    pub fn ingredients(self) -> Vec<Self> {
        self.walk(|value, next| match value {
            Self::Text(text) => next.extend(text.pieces.iter().filter_map(|piece| match piece {
                Piece::Gap(gap) => Some(*gap),
                Piece::Known(..) => None,
            })),
            Self::Unknown(unknown) => next.extend(unknown.inputs),
            _ => value.add_contents(next),
        })
    }

    /// The references among the leaves.
    pub fn references(self) -> Vec<Reference<'p>> {
        references_in(self.leaves())
    }

    /// The references among the ingredients.
    pub fn made_from(self) -> Vec<Reference<'p>> {
        references_in(self.ingredients())
    }

    /// Where its literals are written.
    pub fn origins(self) -> Vec<&'p Origin<'p>> {
        let own = |value: Self| match value {
            Self::Number(_, origin) => Vec::from_iter(origin),
            Self::Text(text) => text
                .pieces
                .iter()
                .filter_map(|it| if let Piece::Known(_, origin) = it { *origin } else { None })
                .collect(),
            _ => Vec::new(),
        };
        self.resolved().leaves().into_iter().flat_map(own).collect()
    }

    fn add_contents(self, next: &mut Vec<Self>) {
        match self {
            Self::List(list) => {
                next.extend(list.items.iter().chain(list.rest.as_ref().map(|it| &it.element)).map(|it| it.get()))
            }
            Self::Map(map) => {
                let slots = map.entries.iter().map(|entry| entry.value).chain(map.rest.map(|rest| rest.element));
                next.extend(slots.map(|slot| slot.get()));
            }
            Self::Either(either) => next.extend(either.options),
            Self::Reference(reference) => next.extend(reference.called_module().map(|module| module.outputs())),
            _ => {}
        }
    }

    /// This value and all that `step` leads to, each once: values share their parts, and can double at each level.
    fn walk(self, step: impl Fn(Self, &mut Vec<Self>)) -> Vec<Self> {
        let (mut found, mut seen, mut next, mut visited) = (vec![self], FxHashSet::default(), Vec::new(), 0);
        while let Some(&value) = found.get(visited).filter(|_| visited < MAX_WALKED) {
            step(value, &mut next);
            found.extend(next.drain(..).filter(|value| value.address().is_none_or(|address| seen.insert(address))));
            visited += 1;
        }
        found
    }

    fn address(self) -> Option<*const ()> {
        use std::ptr::from_ref;
        Some(match self {
            Self::Text(text) => from_ref(text).cast(),
            Self::List(list) => from_ref(list).cast(),
            Self::Map(map) => from_ref(map).cast(),
            Self::Reference(reference) => from_ref(reference).cast(),
            Self::Either(either) => from_ref(either).cast(),
            Self::Unknown(unknown) => from_ref(unknown).cast(),
            Self::Null | Self::Bool(_) | Self::Number(..) | Self::Failed => return None,
        })
    }
}

const MAX_WALKED: usize = 100_000;

fn references_in(values: Vec<Value>) -> Vec<Reference> {
    let references = values.into_iter().filter_map(|value| match value {
        Value::Reference(reference) if reference.called_module().is_none() => Some(*reference),
        _ => None,
    });
    crate::model::distinct(references)
}
