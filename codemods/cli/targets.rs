//! The PATHs of a run: the project and settings of each, and one result for them all.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use iacfix_engine::{Observer, Outcome, Overlay, SourcePath, SourcePathBuf};

use crate::analysis::{Group, nearest_config, read_settings};
use crate::args::RuleOptions;
use crate::project::{self, Discovery, Tree, Trust};
use crate::results::{PathError, Results};
use crate::{config, verify};

/// The named PATHs, sorted into projects, and within those by the `iacfix.toml` that governs them.
pub struct Targets {
    cwd: PathBuf,
    projects: Vec<(Discovery, Vec<Group>)>,
    errors: Vec<PathError>,
}

impl Targets {
    pub fn new(paths: &[PathBuf], options: &RuleOptions) -> Result<Self> {
        config::validate(options)?;
        let cwd = Path::new(".").canonicalize().context("cannot read the working directory")?;
        let mut targets = Self { cwd, projects: Vec::new(), errors: Vec::new() };
        let mut by_root: BTreeMap<PathBuf, BTreeSet<SourcePathBuf>> = BTreeMap::new();
        for path in paths {
            match project::locate(path, &targets.cwd) {
                Ok((root, within)) => drop(by_root.entry(root).or_default().insert(within)),
                Err(error) => {
                    let hint = if path == "bot" { "; to run the bot, put `bot` before every option" } else { "" };
                    targets.errors.push(PathError { path: path.clone(), message: format!("{error}{hint}") });
                }
            }
        }
        let on_disk = |(root, named): (&PathBuf, &BTreeSet<SourcePathBuf>)| {
            named.iter().map(|path| path.to_logical_path(root)).collect::<Vec<_>>()
        };
        let all_named: BTreeSet<PathBuf> = by_root.iter().flat_map(on_disk).collect();
        for (root, named) in by_root {
            targets.add_project(root, &named, &all_named, options);
        }
        Ok(targets)
    }

    fn add_project(
        &mut self,
        root: PathBuf,
        named: &BTreeSet<SourcePathBuf>,
        all_named: &BTreeSet<PathBuf>,
        options: &RuleOptions,
    ) {
        let project = Discovery::new(Tree::new(root, Trust::Trusted), named.clone());
        let tree = &project.tree;
        let mut by_config: BTreeMap<Option<PathBuf>, Vec<&SourcePathBuf>> = BTreeMap::new();
        for path in named {
            by_config.entry(nearest_config(tree, path, options)).or_default().push(path);
        }

        let mut groups = Vec::new();
        for (file, paths) in by_config {
            let mut group = match read_settings(tree, file.as_deref(), options) {
                Ok(settings) => Group::new(settings),
                Err(error) => {
                    let file = file.unwrap_or_default();
                    let path = file.strip_prefix(&self.cwd).unwrap_or(&file).to_owned();
                    self.errors.push(PathError { path, message: format!("{error:#}") });
                    continue;
                }
            };
            for path in paths {
                // Where PATHs overlap, a file belongs to the one nearest to it.
                let start = path.to_logical_path(&tree.root);
                let is_own = |file: &SourcePath| {
                    all_named.len() == 1
                        || file.to_path(&tree.root).ancestors().find(|part| all_named.contains(*part)) == Some(&start)
                };
                group.add(&project, path, is_own);
            }
            groups.push(group);
        }
        self.projects.push((project, groups));
    }

    /// Each group sees the fixes of those before it, so a file that two of them edit gets both sets of fixes once.
    pub fn analyze(&self, verify: bool, observer: &mut dyn Observer) -> Results {
        let roots = self.projects.iter().map(|(project, _)| project.tree.root.as_path());
        let mut results = Results::new(self.cwd.clone(), roots, self.errors.clone());
        for (project, groups) in &self.projects {
            for group in groups {
                let disk = group.sources(project);
                let mut pending = Overlay::new(&disk);
                results.changes_under(&project.tree.root).for_each(|change| pending.apply(change));
                let run = |observer: &mut dyn Observer| group.run(project, &pending, observer);
                let mut outcome =
                    if verify { verify::verified(project, &pending, run, observer) } else { run(observer) };
                if pending.changes().any(|change| outcome.findings.iter().any(|finding| finding.path == change.path)) {
                    take_positions(&mut outcome, &group.run(project, &Overlay::new(&disk), &mut ()));
                }
                results.add(&project.tree.root, outcome, group.file_count());
            }
        }
        results
    }
}

/// Moves findings in text that another group has edited back to the text on disk.
fn take_positions(outcome: &mut Outcome, on_disk: &Outcome) {
    let on_disk: BTreeMap<_, _> = on_disk.findings.iter().map(|finding| (&finding.fingerprint, finding)).collect();
    for finding in &mut outcome.findings {
        if let Some(original) = on_disk.get(&finding.fingerprint) {
            (finding.source, finding.range) = (original.source.clone(), original.range.clone());
        }
    }
}
