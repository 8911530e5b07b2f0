//! From a struct that may hold a chosen field, up to the resource that it is part of.

use std::cell::OnceCell;

use iacfix_engine::{FileError, SourcePathBuf, Workspace};
use iacfix_grammars::go::Keyword;
use rustc_hash::{FxHashMap, FxHashSet};

use super::attribute::{Attribute, parameters_held, split_parameters};
use super::choice::{Choice, TF_TAG};
use super::wording::may_say_empty_removes;
use crate::go::{File, Item, Package, Program};

/// Where a resource's parameters start.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Root {
    /// At the `Spec` of this kind.
    Spec(String),
    /// At `…Parameters` and `…InitParameters` structs that nothing holds, as in a types file on its own.
    Loose { kind: String, suffix: String },
}

impl Root {
    pub fn kind(&self) -> &str {
        let (Self::Spec(kind) | Self::Loose { kind, .. }) = self;
        kind
    }
}

/// The resources to which these files of one package may contribute a chosen field.
pub(super) fn find(paths: &[&SourcePathBuf], choice: &Choice, workspace: &Workspace) -> (Vec<Root>, Vec<FileError>) {
    let (program, package_holders) = (Program::new(workspace), OnceCell::new());
    let (mut found, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        let file = match program.file(path) {
            Ok(file) => file,
            Err(error) => {
                errors.push(error);
                continue;
            }
        };
        let file_holders = OnceCell::new();
        for (item, name) in types_in(file) {
            let Some((stem, _)) = split_parameters(name) else { continue };
            let is_documented = has_documented_field(item, name).unwrap_or_else(|error| {
                errors.push(error);
                false
            });
            if !is_documented && !choice.names_inside(stem) {
                continue;
            }
            // Most chosen fields are not nested, and for those the rest of the package need not be read.
            let mut holders = file_holders.get_or_init(|| Holders::new([file]));
            if !holders.of(name).iter().any(|holder| holder.ends_with("Spec")) {
                holders = package_holders.get_or_init(|| Holders::new(program.files_of(&Package::of(file))));
            }
            let roots = holders.roots_above(name).into_iter();
            found.extend(roots.filter(|root| is_documented || choice.names_inside(root.kind())));
        }
    }
    (found, errors)
}

fn has_documented_field(item: Item, name: &str) -> Result<bool, FileError> {
    if !may_say_empty_removes(item.text()) || !item.text().contains(TF_TAG) {
        return Ok(false);
    }
    item.validate()?;
    let mut attributes = item.fields_of(name).iter().filter_map(|field| Attribute::cast(field, item.file.text()));
    Ok(attributes.any(|attribute| attribute.is_documented()))
}

fn types_in(file: &File) -> impl Iterator<Item = (Item<'_>, &str)> {
    let types = file.items().filter(|item| item.keyword() == Some(Keyword::Type));
    types.flat_map(|item| item.names().into_iter().map(move |name| (item, name)))
}

/// For each `…Parameters` struct, the structs of that sort and the specs that have a field of its type.
struct Holders<'p>(FxHashMap<&'p str, Vec<&'p str>>);

impl<'p> Holders<'p> {
    fn new(files: impl IntoIterator<Item = &'p File>) -> Self {
        let mut holders: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let files = files.into_iter().filter(|file| file.holds(TF_TAG) || file.holds("forProvider"));
        for (item, holder) in files.flat_map(types_in) {
            let is_spec = holder.ends_with("Spec") && item.text().contains("ForProvider");
            if !is_spec && split_parameters(holder).is_none() {
                continue;
            }
            let text = item.file.text();
            for held in item.fields_of(holder).iter().filter_map(|field| parameters_held(field, text)) {
                holders.entry(held).or_default().push(holder);
            }
        }
        Self(holders)
    }

    fn of(&self, name: &str) -> &[&'p str] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    fn roots_above(&self, name: &'p str) -> Vec<Root> {
        let loose = |name| {
            split_parameters(name).map(|(kind, suffix)| Root::Loose { kind: kind.into(), suffix: suffix.into() })
        };
        let (mut seen, mut queue, mut roots) = (FxHashSet::from_iter([name]), vec![name], Vec::new());
        while let Some(next) = queue.pop() {
            match (next.strip_suffix("Spec"), self.of(next)) {
                (Some(kind), _) => roots.push(Root::Spec(kind.to_owned())),
                (None, []) => roots.extend(loose(next)),
                (None, holders) => queue.extend(holders.iter().filter(|holder| seen.insert(holder))),
            }
        }
        // Structs that only hold each other have no top.
        if roots.is_empty() { Vec::from_iter(loose(name)) } else { roots }
    }
}
