//! A module's files, and indexes of the declarations in them.

use std::cell::OnceCell;

use iacfix_engine::SourcePath;
use rustc_hash::{FxHashMap, FxHashSet};

use super::declaration::{Declaration, Parts};
use super::mentions::Mentions;
use super::{File, FileKind, Project, Section};

pub(super) struct Folder<'p> {
    pub path: &'p SourcePath,
    /// Sorted, with the override files among them.
    pub files: Vec<&'p File<'p>>,
    /// Every declaration, but those that override another.
    pub places: Vec<Place<'p>>,
    /// The addresses that several of those have.
    repeated: FxHashSet<Key<'p>>,
    /// Whether a resource or a data source is among them.
    pub is_of_snippets: bool,
    overriding: Vec<Place<'p>>,
    by_address: FxHashMap<Key<'p>, Place<'p>>,
    by_type: OnceCell<FxHashMap<Key<'p>, Vec<Place<'p>>>>,
    by_mention: OnceCell<Mentions<'p>>,
}

pub(super) type Place<'p> = (&'p File<'p>, &'p Declaration);

/// `memcmp` is many times slower on an empty string, whose pointer leads nowhere, and most addresses have no type.
type Key<'a> = (Section, Option<&'a str>, Option<&'a str>);

fn key<'a>((section, type_name, name): Parts<'a>) -> Key<'a> {
    let filled = |text: &'a str| (!text.is_empty()).then_some(text);
    (section, filled(type_name), filled(name))
}

impl<'p> Folder<'p> {
    pub fn of_module(project: &'p Project<'p>, path: &'p SourcePath) -> Self {
        let all = if path.starts_with("..") { Default::default() } else { project.workspace.files_in(path) };
        // OpenTofu reads `a.tofu` in place of `a.tf`, and `a.tofu.json` in place of `a.tf.json`.
        let has_tofu = all.iter().any(|file| file.as_str().contains(".tofu"));
        let is_shadowed = |file: &SourcePath| {
            let twin = || {
                [".tf", ".tf.json"]
                    .iter()
                    .find_map(|end| Some(file.as_str().strip_suffix(end)?.to_owned() + &end.replace("tf", "tofu")))
            };
            has_tofu && twin().is_some_and(|twin| all.iter().any(|other| *other == twin))
        };
        let own = all.iter().filter(|file| FileKind::of(file) == Some(FileKind::Module) && !is_shadowed(file));
        Self::new(path, own.map(|file| project.file(file)).collect())
    }

    pub fn new(path: &'p SourcePath, files: Vec<&'p File<'p>>) -> Self {
        let all = |overrides: bool| {
            let files = files.iter().filter(move |file| is_override(file.path) == overrides);
            files.flat_map(|&file| file.outline.declarations.iter().map(move |declaration| (file, declaration)))
        };
        let mut places: Vec<_> = all(false).collect();
        let mut by_address = FxHashMap::with_capacity_and_hasher(places.len(), Default::default());
        let displaced = places.iter().rev().filter_map(|&place| by_address.insert(key(place.1.parts()), place));
        let repeated: FxHashSet<_> = displaced.map(|place: Place| key(place.1.parts())).collect();
        let (overriding, alone): (Vec<_>, Vec<_>) =
            all(true).partition(|place| by_address.contains_key(&key(place.1.parts())));
        by_address.extend(alone.iter().map(|&place| (key(place.1.parts()), place)));
        places.extend(alone);
        Self {
            path,
            files,
            places,
            is_of_snippets: repeated.iter().any(|(section, ..)| section.has_provider()),
            repeated,
            overriding,
            by_address,
            by_type: OnceCell::new(),
            by_mention: OnceCell::new(),
        }
    }

    /// The first declaration of an address.
    pub fn find(&self, parts: Parts<'_>) -> Option<Place<'p>> {
        let index: &FxHashMap<Key<'_>, Place<'p>> = &self.by_address;
        index.get(&key(parts)).copied()
    }

    /// Whether several declarations have this address.
    pub fn is_repeated(&self, parts: Parts<'_>) -> bool {
        let all: &FxHashSet<Key<'_>> = &self.repeated;
        all.contains(&key(parts))
    }

    /// The type of `provider "aws"` is `provider`. That of `terraform` and other blocks without labels is empty.
    pub fn of_type(&'p self, section: Section, type_name: &'p str) -> &'p [Place<'p>] {
        let index = self.by_type.get_or_init(|| {
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            self.places
                .iter()
                .for_each(|&place| index.entry(key((place.1.section, place.1.parts().1, ""))).or_default().push(place));
            index
        });
        index.get(&key((section, type_name, ""))).map_or(&[], Vec::as_slice)
    }

    /// The declarations whose text holds the last two words of this address. It may be in a string or a comment.
    pub fn mentioning(&'p self, address: &str) -> impl Iterator<Item = Place<'p>> + use<'p> {
        let index = self.by_mention.get_or_init(|| {
            let overridden = self.overriding.iter().filter_map(|&place| Some((place, self.find(place.1.parts())?)));
            Mentions::new(self.places.iter().map(|&place| (place, place)).chain(overridden))
        });
        index.of(address)
    }

    /// The declarations that change this one, in the order in which they do.
    pub fn overriders(&'p self, declaration: &'p Declaration) -> impl DoubleEndedIterator<Item = Place<'p>> {
        self.overriding.iter().copied().filter(|(_, other)| other.address == declaration.address)
    }
}

fn is_override(path: &SourcePath) -> bool {
    let path = path.as_str().trim_end_matches(".json");
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    stem.strip_suffix("override").is_some_and(|start| start.is_empty() || start.ends_with(['/', '_']))
}
