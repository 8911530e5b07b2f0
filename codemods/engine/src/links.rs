//! Files that several modules share through symbolic links, and findings that several units arrive at.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::{Edit, Finding, Fix, Job, SourcePath, SourcePathBuf, folder_of};

const SHARED: &str = "several modules share this code, and the fix would differ between them";

pub(crate) struct Links<'a> {
    job: Job<'a>,
    targets: HashMap<SourcePathBuf, SourcePathBuf>,
    names: HashMap<SourcePathBuf, Vec<SourcePathBuf>>,
}

impl<'a> Links<'a> {
    pub fn new(job: Job<'a>) -> Self {
        Self { job, targets: HashMap::new(), names: HashMap::new() }
    }

    /// Every name of the shared files that these findings would edit. Each must be checked before any is fixed.
    pub fn sharers<'f>(&mut self, findings: impl Iterator<Item = &'f Finding>) -> BTreeSet<SourcePathBuf> {
        let edited: BTreeSet<_> = findings.flat_map(|finding| &finding.fix).flat_map(Fix::files).collect();
        let shared =
            |path: &SourcePathBuf| Some(self.names_of(path)).filter(|names| names != std::slice::from_ref(path));
        edited.into_iter().filter_map(shared).flatten().collect()
    }

    /// Moves findings to the real files, sorts them and keeps one of each. A fix stays only if all sharers want it.
    pub fn unify(&mut self, mut findings: Vec<Finding>) -> Vec<Finding> {
        // What a link's target looks like in a folder that only stores it says nothing about the modules that use it.
        findings.retain(|finding| {
            let path = &finding.location.path;
            finding.fix.is_none() || *path != self.target(path) || self.names_of(path).contains(path)
        });
        let mut wanted: HashSet<(SourcePathBuf, Vec<Edit>)> = HashSet::new();
        let mut edited_as = Vec::new();
        for finding in &mut findings {
            finding.location.path = self.target(&finding.location.path);
            let names: Vec<_> = finding.fix.iter().flat_map(Fix::files).cloned().collect();
            if let Some(fix) = &mut finding.fix {
                fix.edits.iter_mut().for_each(|edit| edit.path = self.target(&edit.path));
                fix.edits.sort_by(|a, b| (&a.path, a.range.start).cmp(&(&b.path, b.range.start)));
                fix.edits.dedup();
                let shared = names.iter().filter(|name| self.names_of(name).len() > 1);
                wanted.extend(shared.map(|name| (name.clone(), fix.edits.clone())));
            }
            edited_as.push(names);
        }
        for (finding, names) in findings.iter_mut().zip(edited_as) {
            let Some(fix) = &finding.fix else { continue };
            let mut sharers = names.iter().map(|name| self.names_of(name)).filter(|all| all.len() > 1).flatten();
            if sharers.any(|name| !wanted.contains(&(name, fix.edits.clone()))) {
                finding.withhold(SHARED);
            }
        }

        fn identity(finding: &Finding) -> (&SourcePath, usize, &str, &str, &str) {
            (&finding.location.path, finding.location.range.start, finding.rule, &finding.subject, &finding.facet)
        }
        findings.sort_by(|a, b| {
            (identity(a), a.fix.is_some(), &a.message).cmp(&(identity(b), b.fix.is_some(), &b.message))
        });
        findings.dedup_by(|next, kept| {
            let same = identity(next) == identity(kept);
            if same && next.fix.as_ref().map(|fix| &fix.edits) != kept.fix.as_ref().map(|fix| &fix.edits) {
                kept.withhold(SHARED);
            }
            same
        });
        findings
    }

    fn target(&mut self, path: &SourcePathBuf) -> SourcePathBuf {
        self.targets.entry(path.clone()).or_insert_with(|| self.job.sources.target(path)).clone()
    }

    /// The paths under which modules use this file. A folder that only stores files to link to is not a module.
    pub fn names_of(&mut self, path: &SourcePathBuf) -> Vec<SourcePathBuf> {
        let (target, job) = (self.target(path), self.job);
        let find = |target: &SourcePathBuf| {
            let mut names = job.sources.links_to(target);
            let is_own =
                |file: &SourcePathBuf| job.language_of(file).is_some() && job.sources.links_to(file).is_empty();
            if names.is_empty() || job.sources.files_in(folder_of(target)).iter().any(is_own) {
                names.push(target.clone());
            }
            names
        };
        self.names.entry(target).or_insert_with_key(find).clone()
    }
}
