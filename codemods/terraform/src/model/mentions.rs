//! Which declarations hold which addresses in their text.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::folder::Place;

/// Lists of places, linked through one vector. Each unit makes this anew for every module that it meets.
pub(super) struct Mentions<'p> {
    first: FxHashMap<Mentioned, u32>,
    links: Vec<(Place<'p>, Option<u32>)>,
}

/// A hash of the last two words of an address.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Mentioned(u64);

impl<'p> Mentions<'p> {
    /// Each item has the place whose text is read, and the place to list.
    pub fn new(places: impl DoubleEndedIterator<Item = (Place<'p>, Place<'p>)>) -> Self {
        let (mut first, mut links) = (FxHashMap::default(), Vec::new());
        for ((file, written), place) in places.rev() {
            for &mentioned in written.mentions(file.text) {
                links.push((place, first.insert(mentioned, links.len() as u32)));
            }
        }
        Self { first, links }
    }

    pub fn of(&'p self, address: &str) -> impl Iterator<Item = Place<'p>> + use<'p> {
        let first = dotted_pairs(address).last().and_then(|pair| self.first.get(&pair)).copied();
        let link = |at: u32| self.links[at as usize];
        std::iter::successors(first.map(link), move |(_, next)| next.map(link)).map(|(place, _)| place)
    }
}

impl Mentioned {
    pub fn all_in(text: &str) -> Box<[Self]> {
        let mut all = Vec::from_iter(dotted_pairs(text));
        all.sort_unstable();
        all.dedup();
        all.into()
    }
}

/// Inside brackets, a reference may be broken over lines at its dots.
fn dotted_pairs(text: &str) -> impl Iterator<Item = Mentioned> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | 0x80..);
    memchr::memchr_iter(b'.', text.as_bytes()).filter_map(move |dot| {
        let (before, after) = (text[..dot].trim_ascii_end(), text[dot + 1..].trim_ascii_start());
        let first = before[before.len() - before.bytes().rev().take_while(is_word).count()..].trim_start_matches('-');
        let is_address = matches!(first, "local" | "var" | "module") || first.contains('_');
        let second = || &after[..after.bytes().take_while(is_word).count()];
        is_address.then(|| Mentioned(FxBuildHasher.hash_one((first, second()))))
    })
}
