//! From PATHs and options to findings and changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use iacfix_engine::{FileError, Job, Observer, Outcome, Overlay, ReadError, Scope, SourcePath, SourcePathBuf};

use crate::args::RuleOptions;
use crate::config::{self, Settings};
use crate::languages::Languages;
use crate::project::{self, Discovery, DiskSources, Tree, Trust, ancestry};
use crate::results::{PathError, Results};
use crate::withdraw::withdraw;
use crate::{verify, write};

/// Checks a whole directory as one project, under the `iacfix.toml` at its top. Paths in the outcome are relative to
/// it. `only` narrows the selected rules to one.
pub fn analyze_directory(
    directory: &Path,
    trust: Trust,
    options: &RuleOptions,
    only: Option<&str>,
    observer: &mut dyn Observer,
) -> Result<Outcome> {
    config::validate(options)?;
    let root = directory.canonicalize().with_context(|| directory.display().to_string())?;
    let top = SourcePathBuf::new();
    let project = Discovery::new(Tree::new(root, trust), BTreeSet::from([top.clone()]));
    let file = nearest_config(&project.tree, &top, options);
    let name = options.config.as_deref().unwrap_or(Path::new(config::FILE_NAME));
    let mut settings = settings(&project.tree, file.as_deref(), options).with_context(|| name.display().to_string())?;
    if let Some(rule) = only {
        settings.selection = settings.selection.only(rule);
    }
    let mut group = Group::new(settings);
    group.add(&project, &top, |_| true);
    Ok(group.run(&project, &Overlay::new(&group.sources(&project)), observer))
}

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
                Err(error) => targets.errors.push(PathError { path: path.clone(), message: error.to_string() }),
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
            let mut group = match settings(tree, file.as_deref(), options) {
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
                results.add(&project.tree.root, outcome, group.scope.files.len());
            }
        }
        results
    }
}

/// The files of one project that share their settings.
struct Group {
    settings: Settings,
    scope: Scope,
    errors: Vec<FileError>,
}

impl Group {
    fn new(settings: Settings) -> Self {
        Self { settings, scope: Scope::default(), errors: Vec::new() }
    }

    fn add(&mut self, project: &Discovery, path: &SourcePath, is_own: impl Fn(&SourcePath) -> bool) {
        let listing = project.under(path);
        let sources = DiskSources { project, exclude: &self.settings.exclude };
        let is_wanted = |file: &SourcePath| is_own(file) && !sources.is_excluded(file);
        let mut files: BTreeSet<_> = listing.files.iter().filter(|file| is_wanted(file)).cloned().collect();
        self.scope.whole_project |= path.as_str().is_empty() && files.len() == listing.files.len();
        if files.len() > self.scope.files.len() {
            std::mem::swap(&mut files, &mut self.scope.files);
        }
        self.scope.files.extend(files);
        self.errors.extend(listing.errors.iter().filter(|error| is_wanted(&error.path)).cloned());
    }

    fn sources<'a>(&'a self, project: &'a Discovery) -> DiskSources<'a> {
        DiskSources { project, exclude: &self.settings.exclude }
    }

    fn run(&self, project: &Discovery, sources: &Overlay, observer: &mut dyn Observer) -> Outcome {
        let Settings { selection, max_impact, rules, .. } = &self.settings;
        let languages = Languages::new(rules);
        let (languages, scope) = (&languages.all(), &self.scope);
        let job = Job { sources, languages, selection, scope, max_impact: *max_impact, prefilter: true };
        let mut outcome = iacfix_engine::run(job, observer);
        outcome.errors.extend(self.errors.iter().cloned());
        withdraw_stale(&project.tree, &mut outcome);
        outcome
    }
}

/// Withdraws the fixes to files that changed during the run.
fn withdraw_stale(tree: &Tree, outcome: &mut Outcome) {
    let mut stale: BTreeSet<_> =
        outcome.findings.iter().flat_map(|it| &it.fix).flat_map(|fix| fix.files.clone()).collect();
    stale.retain(|path| tree.changed_since_read(path));
    let reasons: Vec<_> = stale.iter().map(|path| (path.clone(), format!("{path} changed during the run"))).collect();
    withdraw(outcome, &reasons);
    outcome.errors.extend(stale.into_iter().map(|path| FileError { path, message: write::STALE.to_owned() }));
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

fn nearest_config(tree: &Tree, path: &SourcePath, options: &RuleOptions) -> Option<PathBuf> {
    let mut candidates = ancestry(path).filter_map(|folder| tree.reach(&folder.join(config::FILE_NAME)));
    options.config.clone().or_else(|| candidates.find(|file| file.symlink_metadata().is_ok()))
}

fn settings(tree: &Tree, file: Option<&Path>, options: &RuleOptions) -> Result<Settings> {
    let Some(file) = file else { return Settings::new("", &tree.root, options) };
    let text = String::from_utf8(project::read_file(file)?).map_err(|error| ReadError::from(error.utf8_error()))?;
    let folder = std::path::absolute(file)?.parent().unwrap_or(&tree.root).canonicalize()?;
    Settings::new(&text, &folder, options)
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn an_untrusted_directory_cannot_reach_what_lies_outside_it() {
        let group = "resource \"aws_security_group\" \"g\" {}\n";
        let cluster = "resource \"aws_emr_cluster\" \"c\" {\n  ec2_attributes {\n    \
                       service_access_security_group = aws_security_group.g.id\n  }\n}\n";
        for (name, text, trusted, untrusted) in [
            ("iacfix.toml", "ignore = ['emr']".to_owned(), 0, 1),
            (".gitignore", "*.tf".to_owned(), 0, 1),
            ("module/main.tf", format!("{group}{cluster}"), 2, 1),
        ] {
            let outside = tempfile::tempdir().unwrap();
            let directory = outside.path().join("checkout");
            fs::create_dir_all(directory.join("module")).unwrap();
            fs::write(directory.join("main.tf"), format!("{group}{cluster}")).unwrap();
            fs::write(outside.path().join("iacfix.toml"), "not read").unwrap();
            fs::write(outside.path().join("target"), text).unwrap();
            symlink(outside.path().join("target"), directory.join(name)).unwrap();

            let findings = |trust| {
                analyze_directory(&directory, trust, &RuleOptions::default(), None, &mut ()).unwrap().findings.len()
            };
            assert_eq!([Trust::Trusted, Trust::Untrusted].map(findings), [trusted, untrusted], "{name}");
        }
    }
}
