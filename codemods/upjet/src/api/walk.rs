//! From a resource down to every list and map of its parameters.

use std::collections::BTreeSet;

use iacfix_engine::{FileError, Location};
use iacfix_grammars::MAX_NESTING;
use rustc_hash::FxHashMap;

use super::attribute::{Attribute, parameters_held};
use super::choice::{Choice, is_inside};
use super::field::Declared;
use super::roots::Root;
use crate::go::{Item, Package, Program};

/// Each path to a field needs a late-initialisation filter. upjet gives a struct one, so this only ends doubling.
const MAX_PATHS_TO_A_STRUCT: usize = 64;

/// A declaration, as met on one path from a resource.
pub(super) struct Sighting {
    pub name: String,
    pub declared: Declared,
    pub is_chosen: bool,
}

/// A kind or block whose fields are unknown.
pub(super) struct Gap {
    pub name: String,
    pub error: FileError,
}

impl Gap {
    pub fn hides(&self, field: &str) -> bool {
        is_inside(field, &self.name)
    }
}

pub(super) struct Walk<'c> {
    choice: &'c Choice<'c>,
    pub sightings: Vec<Sighting>,
    pub gaps: Vec<Gap>,
}

/// A struct to visit, and the way there.
struct Block<'p> {
    item: Item<'p>,
    /// The structs from the root down to this one.
    structs: Vec<&'p str>,
    name: String,
    /// The Go names below `ForProvider`, each followed by a dot. `None` elsewhere.
    route: Option<String>,
}

impl<'c> Walk<'c> {
    pub fn new(choice: &'c Choice) -> Self {
        Self { choice, sightings: Vec::new(), gaps: Vec::new() }
    }

    pub fn resource(&mut self, root: &Root, package: &Package, program: &Program) {
        let mut queue = top_blocks(root, package, program).unwrap_or_else(|error| {
            self.gaps.push(Gap { name: root.kind().to_owned(), error });
            Vec::new()
        });
        let mut visits: FxHashMap<&str, usize> = FxHashMap::default();
        while let Some(block) = queue.pop() {
            let visits = visits.entry(block.struct_name()).or_default();
            *visits += 1;
            if *visits > MAX_PATHS_TO_A_STRUCT || block.structs.len() > MAX_NESTING {
                let limits = format!("more than {MAX_NESTING} deep, or on more than {MAX_PATHS_TO_A_STRUCT} paths");
                let error = block.item.file.error(format!("`{}` is nested {limits}", block.struct_name()));
                return self.gaps.push(Gap { name: root.kind().to_owned(), error });
            }
            if let Err(error) = self.visit(&block, root.kind(), program, &mut queue) {
                self.gaps.push(Gap { name: block.name, error });
            }
        }
    }

    fn visit<'p>(
        &mut self,
        block: &Block<'p>,
        kind: &str,
        program: &'p Program,
        queue: &mut Vec<Block<'p>>,
    ) -> Result<(), FileError> {
        block.item.validate()?;
        let (text, fields) = (block.item.file.text(), block.item.fields_of(block.struct_name()));
        for attribute in fields.iter().filter_map(|field| Attribute::cast(field, text)) {
            let (collection, inner) = (attribute.collection(), parameters_held(attribute.field, text));
            if collection.is_none() && inner.is_none() {
                continue;
            }
            let name = format!("{}.{}", block.name, attribute.json_name());
            let route = block.route.as_ref().map(|route| format!("{route}{}", attribute.name));
            if let Some((collection, is_pointer)) = collection {
                let declared = Declared {
                    location: Location::new(&block.item.file.path, attribute.range()),
                    type_start: attribute.field.ty.start,
                    name: attribute.name.to_owned(),
                    struct_name: block.struct_name().to_owned(),
                    collection,
                    is_pointer,
                    routes: BTreeSet::from_iter(route.clone().map(|route| (kind.to_owned(), route))),
                };
                let is_chosen = self.choice.names(&name) || attribute.is_documented();
                self.sightings.push(Sighting { name: name.clone(), declared, is_chosen });
            }
            if let Some(inner) = inner.filter(|inner| !block.structs.contains(inner))
                && let Some(item) = program.find_from(block.item.file, None, inner)?
            {
                let structs = [&block.structs[..], &[inner]].concat();
                queue.push(Block { item, structs, name, route: route.map(|route| route + ".") });
            }
        }
        Ok(())
    }
}

impl<'p> Block<'p> {
    fn struct_name(&self) -> &'p str {
        self.structs[self.structs.len() - 1]
    }
}

fn top_blocks<'p>(root: &Root, package: &Package, program: &'p Program) -> Result<Vec<Block<'p>>, FileError> {
    let mut structs = Vec::new();
    match root {
        Root::Spec(kind) => {
            let name = format!("{kind}Spec");
            let Some(spec) = program.find(package, None, &name)? else { return Ok(Vec::new()) };
            spec.validate()?;
            let text = spec.file.text();
            for field in spec.fields_of(&name) {
                let is_for_provider = field.name.clone().is_some_and(|name| &text[name] == "ForProvider");
                structs.extend(parameters_held(field, text).map(|held| (held.to_owned(), is_for_provider)));
            }
        }
        Root::Loose { kind, suffix } => {
            structs =
                vec![(format!("{kind}Parameters{suffix}"), true), (format!("{kind}InitParameters{suffix}"), false)];
        }
    }
    let mut blocks = Vec::new();
    for (name, is_for_provider) in structs {
        let Some(item) = program.find(package, None, &name)? else { continue };
        let structs = item.names().into_iter().filter(|&declared| declared == name).collect();
        blocks.push(Block { item, structs, name: root.kind().to_owned(), route: is_for_provider.then(String::new) });
    }
    Ok(blocks)
}
