//! The fields of a provider's managed resources, across API versions and scopes.

mod attribute;
mod choice;
mod field;
mod layout;
mod roots;
mod walk;
mod wording;

pub use attribute::{Collection, split_parameters};
pub use choice::Choice;
pub use field::{Declared, Field};
pub use layout::{in_other_versions, is_types_file};

use std::collections::{BTreeMap, BTreeSet};

use iacfix_engine::{FileError, SourcePath, SourcePathBuf, Workspace, folder_of};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::go::{Package, Program, by_folder, source_folders};
use layout::{group_of, usual_versions};
use roots::Root;
use walk::{Sighting, Walk};

/// The resources of each API group.
type Groups = BTreeMap<String, BTreeSet<Root>>;

/// The package folders of each API group.
type Versions = FxHashMap<String, BTreeSet<SourcePathBuf>>;

pub struct Api<'a> {
    pub workspace: &'a Workspace,
    pub choice: &'a Choice<'a>,
}

impl Api<'_> {
    /// The chosen fields that these files lead to and that are not yet pointers everywhere, and the errors on the way.
    pub fn chosen_fields(&self, files: &[SourcePathBuf]) -> (Vec<Field>, Vec<FileError>) {
        let (groups, folders, mut errors) = self.roots_by_group(files);
        let mut versions = Versions::default();
        for folder in usual_versions(folders.into_iter(), self.workspace) {
            versions.entry(group_of(&folder)).or_default().insert(folder);
        }
        let mut found = self.fields_in(&groups, &versions);
        // A fix must miss no version, whatever its name.
        if !found.0.is_empty() {
            let add = |folder: &SourcePath| {
                versions.get_mut(&group_of(folder)).is_some_and(|known| known.insert(folder.to_owned()))
            };
            if source_folders(&self.workspace.all_files()).into_iter().map(add).filter(|&is_new| is_new).count() > 0 {
                found = self.fields_in(&groups, &versions);
            }
        }
        errors.extend(found.1);
        (found.0, errors)
    }

    fn fields_in(&self, groups: &Groups, versions: &Versions) -> (Vec<Field>, Vec<FileError>) {
        let search = |(group, roots)| self.fields_of(roots, versions.get(group).into_iter().flatten());
        let (fields, errors): (Vec<_>, Vec<_>) = groups.par_iter().map(search).unzip();
        (fields.into_iter().flatten().collect(), errors.concat())
    }

    /// The resources that may hold a chosen field, and the folders that they were met in.
    fn roots_by_group<'f>(&self, files: &'f [SourcePathBuf]) -> (Groups, Vec<&'f SourcePath>, Vec<FileError>) {
        let packages = by_folder(files);
        let search = |(folder, files): (_, Vec<_>)| (folder, roots::find(&files, self.choice, self.workspace));
        let (mut groups, mut folders, mut errors) = (Groups::new(), Vec::new(), Vec::new());
        for (folder, (roots, broken)) in packages.into_par_iter().map(search).collect::<Vec<_>>() {
            errors.extend(broken);
            if !roots.is_empty() {
                groups.entry(group_of(folder)).or_default().extend(roots);
                folders.push(folder);
            }
        }
        (groups, folders, errors)
    }

    fn fields_of<'f>(
        &self,
        roots: &BTreeSet<Root>,
        versions: impl Iterator<Item = &'f SourcePathBuf>,
    ) -> (Vec<Field>, Vec<FileError>) {
        let mut walk = Walk::new(self.choice);
        for package in versions.map(|folder| Package::in_folder(folder)) {
            let program = Program::new(self.workspace);
            roots.iter().for_each(|root| walk.resource(root, &package, &program));
        }
        let mut fields = gather(&walk.sightings);
        for field in &mut fields {
            field.broken = walk.gaps.iter().find(|gap| gap.hides(&field.name)).map(|gap| gap.error.clone());
        }
        fields.retain(|field| field.bare().next().is_some());
        let needed = walk.gaps.into_iter().filter(|gap| self.choice.names_inside(&gap.name));
        (fields, needed.map(|gap| gap.error).collect())
    }
}

/// Those of the files that are in an API group with one of the fields.
pub fn in_groups_of(fields: &[Field], files: &[SourcePathBuf]) -> Vec<SourcePathBuf> {
    let declared = fields.iter().filter_map(|field| field.declarations.first());
    let groups: FxHashSet<_> = declared.map(|it| group_of(folder_of(&it.location.path))).collect();
    files.iter().filter(|file| groups.contains(&group_of(folder_of(file)))).cloned().collect()
}

/// Joins each chosen sighting with those of the same name. A struct that two blocks share joins their fields too.
fn gather(sightings: &[Sighting]) -> Vec<Field> {
    let (mut by_name, mut by_place) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
    for sighting in sightings {
        by_name.entry(&sighting.name).or_default().push(sighting);
        by_place.entry(place_of(&sighting.declared)).or_default().push(sighting);
    }
    let mut fields = Vec::new();
    for chosen in sightings.iter().filter(|sighting| sighting.is_chosen) {
        let Some(mut queue) = by_name.remove(&chosen.name) else { continue };
        let (mut name, mut declarations) = (&chosen.name, BTreeMap::new());
        while let Some(Sighting { name: other, declared, .. }) = queue.pop() {
            name = name.min(other);
            let place = place_of(declared);
            declarations.entry(place).or_insert_with(|| declared.clone()).routes.extend(declared.routes.clone());
            queue.extend(by_name.remove(other).into_iter().chain(by_place.remove(&place)).flatten());
        }
        fields.push(Field { name: name.clone(), declarations: declarations.into_values().collect(), broken: None });
    }
    fields
}

fn place_of(declared: &Declared) -> (&SourcePath, usize) {
    (&declared.location.path, declared.location.range.start)
}
