//! Lists, sets and maps. What is inside is evaluated only when something asks for it.

use super::{Identity, Origin, Value};
use crate::model::reads::Memo;

pub struct List<'p> {
    /// Certainly there. With a `rest`, their positions are not known.
    pub items: &'p [Slot<'p>],
    pub is_set: bool,
    pub rest: Option<Rest<'p>>,
    pub(super) identity: Memo<Identity>,
}

pub struct Map<'p> {
    /// Sorted by key, each key once.
    pub entries: &'p [Entry<'p>],
    /// Entries under other keys.
    pub rest: Option<Rest<'p>>,
    pub(super) identity: Memo<Identity>,
}

#[derive(Clone, Copy)]
pub struct Entry<'p> {
    pub key: &'p str,
    pub key_origin: Option<&'p Origin<'p>>,
    pub value: Slot<'p>,
    /// False if it is there only under some condition. The map then has a `rest`.
    pub is_certain: bool,
}

/// The elements that a collection may have beyond its known ones.
#[derive(Clone, Copy)]
pub struct Rest<'p> {
    /// What each of them is. [`Value::Failed`] if there are none.
    pub element: Slot<'p>,
    /// The most that the whole collection can have.
    pub max_length: Option<usize>,
    /// An unknown value that stands for the whole collection.
    pub whole: Value<'p>,
}

#[derive(Clone, Copy)]
pub enum Slot<'p> {
    Ready(Value<'p>),
    Lazy(&'p (dyn Fn() -> Value<'p> + 'p)),
}

impl<'p> Slot<'p> {
    pub fn get(self) -> Value<'p> {
        match self {
            Self::Ready(value) => value,
            Self::Lazy(work) => work(),
        }
    }
}

impl<'p> Entry<'p> {
    pub fn new(key: &'p str, value: Slot<'p>) -> Self {
        Self { key, key_origin: None, value, is_certain: true }
    }
}

impl<'p> Map<'p> {
    pub fn entry(&self, key: &str) -> Option<&'p Entry<'p>> {
        // Keys of unequal length are told apart without being read.
        if self.entries.len() <= 16 {
            return self.entries.iter().find(|entry| entry.key == key);
        }
        self.entries.binary_search_by(|entry| entry.key.cmp(key)).ok().map(|at| &self.entries[at])
    }
}

impl<'p> Value<'p> {
    /// The elements of a list or set, if all are there.
    pub fn items(self) -> Option<Vec<Self>> {
        match self.expanded() {
            Self::List(List { items, rest: None, .. }) => Some(items.iter().map(|item| item.get()).collect()),
            _ => None,
        }
    }

    /// The elements that a list or set certainly has, whatever else it does.
    pub fn certain_items(self) -> Vec<Self> {
        let Self::List(list) = self.expanded() else { return Vec::new() };
        list.items.iter().map(|item| item.get()).collect()
    }

    /// The value under a key that a map certainly has.
    pub fn get(self, key: &str) -> Option<Self> {
        let Self::Map(map) = self.expanded() else { return None };
        map.entry(key).filter(|entry| entry.is_certain).map(|entry| entry.value.get())
    }

    /// Every known key that a map may have, with its value. A key repeats when the map has several forms.
    pub fn possible_entries(self) -> Vec<(&'p str, Self)> {
        let maps = self.options().into_iter().filter_map(|it| if let Self::Map(map) = it { Some(map) } else { None });
        maps.flat_map(|map| map.entries).map(|entry| (entry.key, entry.value.get())).collect()
    }

    /// The most elements that this collection can have.
    pub fn max_length(self) -> Option<usize> {
        let (known, rest) = match self.expanded() {
            Self::Null => (0, None),
            Self::List(list) => (list.items.len(), list.rest),
            Self::Map(map) => (map.entries.len(), map.rest),
            either @ Self::Either(_) => {
                // An option may refer back to this choice.
                let length = |it: Self| Some(it.expanded()).filter(|it| !matches!(it, Self::Either(_)))?.max_length();
                return either.options().into_iter().try_fold(0, |most, it| Some(length(it)?.max(most)));
            }
            _ => return None,
        };
        rest.map_or(Some(known), |rest| rest.max_length)
    }

    /// A reference to all the instances of a block as their list or map, and one to a configured argument as its value.
    pub fn expanded(self) -> Self {
        match self {
            Self::Reference(reference) => reference.collection().unwrap_or_else(|| self.resolved()),
            _ => self,
        }
    }
}
