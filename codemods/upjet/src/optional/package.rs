//! One folder's part in the repairs.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use iacfix_engine::{Edit, FileError, SourcePath, SourcePathBuf, Workspace};
use iacfix_grammars::go::{Keyword, code_only};
use rustc_hash::FxHashMap;

use super::helpers::HelperHome;
use super::rewrite::Use;
use super::targets::{Target, Targets};
use super::uses::{Sighting, Uses, copies_between_fields};
use super::{Cause, Helper, Obstacle, deep_copy, late_init};
use crate::go::{File, ImportGraph, Item, Modules, Package, Patch, Program, Site, Types, Visible};

#[derive(Default)]
pub(super) struct Survey {
    /// By field.
    pub shares: BTreeMap<usize, Share>,
    pub helper_homes: BTreeMap<Package, HelperHome>,
}

/// What one field's repair does in one folder.
#[derive(Default)]
pub(super) struct Share {
    pub edits: Vec<Edit>,
    pub helpers: BTreeMap<Package, BTreeSet<Helper>>,
    pub obstacle: Option<Obstacle>,
}

/// What the surveys of one pass share.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub targets: &'a Targets<'a>,
    pub modules: &'a Modules,
    pub imports: &'a ImportGraph,
    pub workspace: &'a Workspace,
    /// Whether to pass over a name unparsed where no field of that name can be seen. The result is the same.
    pub follows_imports: bool,
}

impl Survey {
    pub fn of(folder: &SourcePath, files: &[&SourcePathBuf], task: Task) -> Self {
        let Task { targets, modules, imports, workspace, follows_imports } = task;
        let program = &Program::new(workspace);
        let types = Types::new(program, modules, Helper::dereferences);
        let (survey, visible, in_sight) = (Self::default(), OnceCell::new(), FxHashMap::default());
        let mut surveyor =
            Surveyor { folder, targets, modules, imports, program, types, follows_imports, visible, in_sight, survey };
        if follows_imports && !targets.homes.iter().any(|home| surveyor.visible().contains(home)) {
            return Self::default();
        }
        for path in files {
            match program.file(path) {
                Ok(file) => {
                    surveyor.rewrite_uses(file);
                    let by_field = targets.in_file(path).chunk_by(|a, b| a.field == b.field);
                    by_field.for_each(|declarations| surveyor.redeclare(file, declarations));
                }
                Err(error) => surveyor.unreadable(workspace.document(path).ok().as_ref().map(|it| it.bytes()), error),
            }
        }
        surveyor.survey
    }
}

struct Surveyor<'p> {
    folder: &'p SourcePath,
    targets: &'p Targets<'p>,
    modules: &'p Modules,
    imports: &'p ImportGraph,
    program: &'p Program<'p>,
    types: Types<'p>,
    follows_imports: bool,
    visible: OnceCell<Visible<'p>>,
    in_sight: FxHashMap<String, bool>,
    survey: Survey,
}

impl<'p> Surveyor<'p> {
    /// One field's declarations share a patch, because they may share a column of tags.
    fn redeclare(&mut self, file: &'p File, declarations: &[Target]) {
        let (mut patch, target) = (Patch::new(file), declarations[0]);
        declarations.iter().for_each(|it| patch.insert(it.declared.type_start, "*"));
        declarations.iter().for_each(|it| patch.realign_tags(it.declared.type_start));
        self.share(target).edits.extend(patch.into_edits());

        let mut routes: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for (kind, route) in declarations.iter().flat_map(|it| &it.declared.routes) {
            routes.entry(kind).or_default().insert(route);
        }
        for (kind, routes) in routes {
            match late_init::skip(routes, kind, &Package::of(file), self.program) {
                Ok(edits) => self.share(target).edits.extend(edits),
                Err(obstacle) => self.block(target, obstacle),
            }
        }
    }

    fn rewrite_uses(&mut self, file: &'p File) {
        let mut patches: BTreeMap<usize, Patch> = BTreeMap::new();
        for item in file.items() {
            if item.keyword() == Some(Keyword::Type)
                || !self.is_mentioned_in(item.text())
                || self.rewrite_deep_copy(item, &mut patches)
            {
                continue;
            }
            // Comments and strings don't count.
            if !self.is_mentioned_in(&code_only(item.text())) {
                continue;
            }
            let declaration = match item.parse() {
                Ok(declaration) => declaration,
                Err(error) => {
                    self.unreadable(Some(item.text().as_bytes()), error);
                    continue;
                }
            };
            let mut changed = BTreeSet::new();
            let sightings = Uses { types: &self.types, targets: self.targets }.within(declaration);
            let copies = copies_between_fields(&sightings);
            for sighting in sightings {
                match sighting {
                    Sighting::Sure(target, site, usage) => {
                        changed.insert(target.field);
                        self.rewrite(
                            target,
                            site,
                            usage,
                            patches.entry(target.field).or_insert_with(|| Patch::new(file)),
                        );
                    }
                    Sighting::Unsure(candidates, obstacle) => self.block_visible(candidates, &obstacle),
                }
            }
            for field in changed {
                patches.entry(field).and_modify(|patch| patch.break_long_functions(declaration.node, &copies));
            }
        }
        for (field, mut patch) in patches {
            patch.realign_statements();
            self.survey.shares.entry(field).or_default().edits.extend(patch.into_edits());
        }
    }

    fn rewrite(&mut self, target: Target, site: Site<'p>, usage: Use<'p>, patch: &mut Patch) {
        let helper = match usage.rewrite(site, target.declared.collection, patch) {
            Ok(None) => return,
            Ok(Some(_)) if site.file.is_script() || !self.modules.has_generics(self.folder) => {
                Err(Cause::NoRoomForHelpers)
            }
            Ok(Some(helper)) => Ok(helper),
            Err(cause) => Err(cause),
        };
        match helper {
            Ok(_) if let Err(error) = site.file.validate_package_clause() => {
                self.block(target, Obstacle::Broken(error));
            }
            Ok(helper) => {
                let package = Package::of(site.file);
                self.survey
                    .helper_homes
                    .entry(package.clone())
                    .or_insert_with(|| HelperHome::beside(site.file, self.program));
                self.share(target).helpers.entry(package).or_default().insert(helper);
            }
            Err(cause) => self.block(target, Obstacle::At(site.place(), cause)),
        }
    }

    fn is_mentioned_in(&mut self, code: &str) -> bool {
        let targets = self.targets;
        targets
            .finder
            .find(code.as_bytes())
            .any(|(at, word)| !self.follows_imports || self.can_see(&code[at..at + word.len()]))
    }

    /// Whether any of the targets that go by a word is visible here.
    fn can_see(&mut self, word: &str) -> bool {
        if let Some(&known) = self.in_sight.get(word) {
            return known;
        }
        let is_visible = self.targets.homes_of(word).any(|home| self.visible().contains(home));
        *self.in_sight.entry(word.to_owned()).or_insert(is_visible)
    }

    /// Rewrites a `DeepCopyInto` as controller-gen writes it, without parsing it. False for anything else.
    fn rewrite_deep_copy(&mut self, item: Item<'p>, patches: &mut BTreeMap<usize, Patch<'p>>) -> bool {
        let copies =
            deep_copy::in_generated_method(item, self.program, self.targets, |code| self.is_mentioned_in(code));
        let Some(copies) = copies else { return false };
        for (target, copy) in copies {
            copy.follow_pointer(patches.entry(target.field).or_insert_with(|| Patch::new(item.file)));
        }
        true
    }

    /// Code that can't be parsed may use whatever it mentions, and a file that can't be read may use anything.
    fn unreadable(&mut self, code: Option<&[u8]>, error: FileError) {
        let (targets, obstacle) = (self.targets, Obstacle::Broken(error));
        let words: BTreeSet<_> = match code {
            Some(code) => targets.finder.find(code).filter_map(|(_, word)| str::from_utf8(word).ok()).collect(),
            None => targets.words().collect(),
        };
        for word in words {
            self.block_visible(targets.named(word), &obstacle);
            self.block_visible(targets.in_struct(word), &obstacle);
        }
    }

    /// Code can't be using a field of a package that it has no way to see.
    fn block_visible(&mut self, candidates: &[Target], obstacle: &Obstacle) {
        for &target in candidates {
            if target.folder == self.folder.as_str() || self.visible().contains(target.folder) {
                self.block(target, obstacle.clone());
            }
        }
    }

    fn visible(&self) -> &Visible<'p> {
        self.visible.get_or_init(|| self.imports.visible_from(self.folder, self.modules, self.program.workspace))
    }

    fn block(&mut self, target: Target, obstacle: Obstacle) {
        self.share(target).obstacle.get_or_insert(obstacle);
    }

    fn share(&mut self, target: Target) -> &mut Share {
        self.survey.shares.entry(target.field).or_default()
    }
}
