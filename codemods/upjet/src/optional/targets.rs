//! The declarations that are about to change, for look-up from a use.

use iacfix_engine::{SourcePath, folder_of};
use iacfix_grammars::go::FieldDeclaration;
use rustc_hash::{FxHashMap, FxHashSet};

use super::finder::Finder;
use crate::api::{Declared, Field, split_parameters};
use crate::go::Site;

#[derive(Clone, Copy)]
pub(super) struct Target<'f> {
    /// The field's position among those being repaired.
    pub field: usize,
    pub declared: &'f Declared,
    pub folder: &'f str,
}

pub struct Targets<'f> {
    by_name: FxHashMap<&'f str, Vec<Target<'f>>>,
    by_file: FxHashMap<&'f str, Vec<Target<'f>>>,
    /// Also under the name of the struct's `…Observation` twin, to which it may have been convertible.
    by_struct: FxHashMap<String, Vec<Target<'f>>>,
    /// The folders that declare any.
    pub(super) homes: FxHashSet<&'f str>,
    pub(super) finder: Finder,
}

impl<'f> Targets<'f> {
    pub fn new(fields: &'f [Field]) -> Self {
        let (mut by_name, mut by_file) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<Target>>::default());
        let mut by_struct = FxHashMap::<_, Vec<_>>::default();
        for (index, field) in fields.iter().enumerate() {
            for declared in field.bare() {
                let target = Target { field: index, declared, folder: folder_of(&declared.location.path).as_str() };
                let (stem, suffix) = split_parameters(&declared.struct_name).unwrap_or_default();
                by_name.entry(declared.name.as_str()).or_default().push(target);
                by_file.entry(declared.location.path.as_str()).or_default().push(target);
                by_struct.entry(declared.struct_name.clone()).or_default().push(target);
                by_struct.entry(format!("{stem}Observation{suffix}")).or_default().push(target);
            }
        }
        let finder = Finder::new(by_name.keys().copied(), by_struct.keys().map(String::as_str));
        let homes = by_file.values().map(|targets| targets[0].folder).collect();
        Self { by_name, by_file, by_struct, homes, finder }
    }

    pub fn are_mentioned_in(&self, text: &[u8]) -> bool {
        self.finder.find(text).next().is_some()
    }

    /// Whether a file is likely to be needed even if it mentions none: to resolve a receiver, or to place a helper.
    pub fn may_lead_to(&self, path: &SourcePath) -> bool {
        let (folder, name) = path.as_str().rsplit_once('/').unwrap_or(("", path.as_str()));
        self.homes.contains(folder) || !name.starts_with("zz_")
    }

    /// The names of the fields and of their structs.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().copied().chain(self.by_struct.keys().map(String::as_str))
    }

    pub(super) fn in_struct(&self, name: &str) -> &[Target<'f>] {
        self.by_struct.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn files(&self) -> impl Iterator<Item = &'f SourcePath> {
        self.by_file.keys().map(|&path| SourcePath::new(path))
    }

    pub(super) fn named(&self, name: &str) -> &[Target<'f>] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn in_file(&self, path: &SourcePath) -> &[Target<'f>] {
        self.by_file.get(path.as_str()).map_or(&[], Vec::as_slice)
    }

    /// The folders that declare a field, or a struct with a field, that goes by this word.
    pub(super) fn homes_of(&self, word: &str) -> impl Iterator<Item = &'f str> {
        self.named(word).iter().chain(self.in_struct(word)).map(|target| target.folder)
    }

    pub(super) fn at(&self, field: Site<FieldDeclaration>) -> Option<Target<'f>> {
        self.starting_at(&field.file.path, field.node.range().start)
    }

    pub(super) fn starting_at(&self, path: &SourcePath, start: usize) -> Option<Target<'f>> {
        self.in_file(path).iter().find(|target| target.declared.location.range.start == start).copied()
    }
}
