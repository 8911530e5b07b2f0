//! The declarations that are about to change, for look-up from a use.

use std::collections::HashMap;

use iacfix_engine::{SourcePath, folder_of};
use iacfix_grammars::go::FieldDeclaration;

use super::mentions::Finder;
use crate::api::{Declared, Field, split_parameters};
use crate::go::Site;

#[derive(Clone, Copy)]
pub(super) struct Target<'f> {
    /// The field's position among those being repaired.
    pub field: usize,
    pub declared: &'f Declared,
}

impl<'f> Target<'f> {
    pub fn folder(self) -> &'f SourcePath {
        folder_of(&self.declared.location.path)
    }
}

pub(super) struct Targets<'f> {
    by_name: HashMap<&'f str, Vec<Target<'f>>>,
    by_file: HashMap<&'f str, Vec<Target<'f>>>,
    /// Also under the name of the struct's `…Observation` twin, to which it may have been convertible.
    by_struct: HashMap<String, Vec<Target<'f>>>,
    pub finder: Finder,
}

impl<'f> Targets<'f> {
    pub fn new(fields: &'f [Field]) -> Self {
        let (mut by_name, mut by_file) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        let mut by_struct = HashMap::<_, Vec<_>>::new();
        for (index, field) in fields.iter().enumerate() {
            for declared in field.bare() {
                let target = Target { field: index, declared };
                let (stem, suffix) = split_parameters(&declared.struct_name).unwrap_or_default();
                by_name.entry(declared.name.as_str()).or_default().push(target);
                by_file.entry(declared.location.path.as_str()).or_default().push(target);
                by_struct.entry(declared.struct_name.clone()).or_default().push(target);
                by_struct.entry(format!("{stem}Observation{suffix}")).or_default().push(target);
            }
        }
        let finder = Finder::new(by_name.keys().copied(), by_struct.keys().map(String::as_str));
        Self { by_name, by_file, by_struct, finder }
    }

    /// The names of the fields and of their structs.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().copied().chain(self.by_struct.keys().map(String::as_str))
    }

    pub fn in_struct(&self, name: &str) -> &[Target<'f>] {
        self.by_struct.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn files(&self) -> impl Iterator<Item = &'f SourcePath> {
        self.by_file.keys().map(|&path| SourcePath::new(path))
    }

    pub fn named(&self, name: &str) -> &[Target<'f>] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn in_file(&self, path: &SourcePath) -> &[Target<'f>] {
        self.by_file.get(path.as_str()).map_or(&[], Vec::as_slice)
    }

    pub fn at(&self, field: Site<FieldDeclaration>) -> Option<Target<'f>> {
        let start = field.node.range().start;
        self.in_file(&field.file.path).iter().find(|target| target.declared.location.range.start == start).copied()
    }
}
