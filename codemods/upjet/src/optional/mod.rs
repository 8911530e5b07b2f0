//! Everything that must change when a list or map field becomes a pointer.
//!
//! Each field's repair is right on its own, because the user may take any subset of them.

mod deep_copy;
mod finder;
mod helpers;
mod late_init;
mod maps;
mod mentions;
mod obstacle;
mod package;
mod rewrite;
mod targets;
mod uses;

pub use mentions::Mentions;
pub use obstacle::{Cause, Obstacle};
pub use targets::Targets;

use std::collections::BTreeSet;

use iacfix_engine::{Edit, Workspace};
use rayon::prelude::*;

use crate::api::Field;
use crate::go::{ImportGraph, Modules, by_folder};
use helpers::Helper;
use package::{Share, Survey, Task};

/// With more files than this to look at, reading the imports to rule some out costs less than parsing them all.
const FEW_FILES: usize = 500;

pub type Repair = Result<Vec<Edit>, Obstacle>;

/// The repair of each field, in order.
pub fn repairs(
    fields: &[Field],
    mentions: &Mentions,
    modules: &Modules,
    imports: &ImportGraph,
    workspace: &Workspace,
) -> Vec<Repair> {
    let targets = &Targets::new(fields);
    let files = mentions.files(targets, workspace);
    let task = Task { targets, modules, imports, workspace, follows_imports: files.len() > FEW_FILES };
    let mut surveys: Vec<_> = by_folder(&files)
        .into_par_iter()
        .with_max_len(1)
        .map(|(folder, files)| Survey::of(folder, &files, task))
        .collect();

    let mut repairs: Vec<_> = fields
        .iter()
        .map(|field| field.broken.clone().map_or(Ok(Vec::new()), |it| Err(Obstacle::Broken(it))))
        .collect();
    for (&field, share) in surveys.iter_mut().flat_map(|survey| &mut survey.shares) {
        match (&mut repairs[field], &share.obstacle) {
            (Ok(_), Some(obstacle)) => repairs[field] = Err(obstacle.clone()),
            (Ok(edits), None) => edits.append(&mut share.edits),
            (Err(_), _) => {}
        }
    }
    for survey in &surveys {
        add_helpers(survey, &mut repairs);
    }
    repairs
}

/// All the repairs that call helpers in a package get the same edit, which the engine applies once.
fn add_helpers(survey: &Survey, repairs: &mut [Repair]) {
    for (package, home) in &survey.helper_homes {
        let called = |(&field, share): (_, &Share)| Some((field, share.helpers.get(package)?.clone()));
        let callers: Vec<(usize, BTreeSet<_>)> =
            survey.shares.iter().filter(|&(&field, _)| repairs[field].is_ok()).filter_map(called).collect();
        let edit = home.add(callers.iter().flat_map(|(_, helpers)| helpers).copied());
        for (field, _) in callers {
            repairs[field].iter_mut().for_each(|edits| edits.extend(edit.clone()));
        }
    }
}
