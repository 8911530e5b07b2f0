//! Checks one unit, and screens its findings against what the user asked for.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use crate::finding::internal_error;
use crate::ignore_comments::IgnoreComments;
use crate::{FileError, Finding, Job, Language, ReadError, Report, Scope, SourcePath, SourcePathBuf, Sources, Unit};

pub(crate) struct Checked {
    pub findings: Vec<Finding>,
    pub errors: Vec<FileError>,
    /// A change to any of these calls for another check.
    pub read: Vec<SourcePathBuf>,
}

pub(crate) fn check(job: &Job, scope: &Scope, language: &dyn Language, unit: &Unit, sources: &dyn Sources) -> Checked {
    let watched = Watched { sources, read: Mutex::default() };
    let mut report = Report::new(job.max_impact);
    let checked = catch_unwind(AssertUnwindSafe(|| {
        language.check(unit, &watched, &mut report);
        screen(job, scope, sources, &mut report);
    }));
    if let Err(panic) = checked {
        report.findings.clear();
        report.error(unit.files().first().copied().unwrap_or(&unit.path), internal_error("the model", &*panic));
    }
    Checked { findings: report.findings, errors: report.errors, read: watched.read.into_inner().unwrap_or_default() }
}

fn screen(job: &Job, scope: &Scope, sources: &dyn Sources, report: &mut Report) {
    let mut files: HashMap<SourcePathBuf, FileFacts> = HashMap::new();
    'findings: for mut finding in std::mem::take(&mut report.findings) {
        let wanted = finding.kind.is_some_and(|kind| job.selection.wants(finding.rule, kind));
        if !wanted || !finding.ends().any(|end| scope.files.contains(&end.path)) {
            continue;
        }
        let edited = finding.fix.iter().flat_map(|fix| fix.files());
        for path in finding.ends().map(|end| &end.path).chain(edited) {
            files.entry(path.clone()).or_insert_with(|| FileFacts::read(job, sources, path));
        }

        let mut obstacle = None;
        for end in finding.ends() {
            match files[&end.path].ignore_comments.silence(&finding, end.range.start) {
                Ok(true) => continue 'findings,
                Ok(false) => {}
                Err(misspelt) => obstacle = Some(FileError { path: end.path.clone(), message: misspelt }),
            }
        }
        if let Some(error) = obstacle {
            finding.withhold("an ignore comment here names an unknown rule");
            report.errors.push(error);
        }

        if let Some(fix) = &mut finding.fix {
            fix.edits.iter_mut().filter(|edit| files[&edit.path].crlf).for_each(|edit| edit.use_crlf());
            let protected = |path| Some(format!("it would edit {path}, which {}", files[path].protection.as_ref()?));
            let too_strong = || format!("its impact, {}, is above the maximum, {}", fix.impact, job.max_impact);
            let reason = fix.obstacle.clone().or_else(|| fix.files().find_map(protected));
            let reason = reason.or_else(|| (fix.impact > job.max_impact).then(too_strong));
            if let Some(reason) = reason {
                finding.withhold(&reason);
            }
        }
        report.findings.push(finding);
    }
}

struct FileFacts {
    ignore_comments: IgnoreComments,
    protection: Option<String>,
    crlf: bool,
}

impl FileFacts {
    fn read(job: &Job, sources: &dyn Sources, path: &SourcePath) -> Self {
        let text = sources.text(path).unwrap_or_default();
        let comments = job.language_of(path).map(|language| IgnoreComments::read(path, &text, language, &job.rules()));
        Self {
            ignore_comments: comments.unwrap_or_default(),
            protection: sources.protection(path),
            crlf: text.contains('\n') && text.split_inclusive('\n').all(|l| l.ends_with("\r\n") || !l.ends_with('\n')),
        }
    }
}

/// Remembers which files a unit read.
struct Watched<'a> {
    sources: &'a dyn Sources,
    read: Mutex<Vec<SourcePathBuf>>,
}

impl Sources for Watched<'_> {
    fn bytes(&self, path: &SourcePath) -> Result<Vec<u8>, ReadError> {
        self.read.lock().expect("pushing does not panic").push(path.to_owned());
        self.sources.bytes(path)
    }

    fn exists(&self, path: &SourcePath) -> bool {
        self.sources.exists(path)
    }

    fn files_in(&self, folder: &SourcePath) -> Vec<SourcePathBuf> {
        self.sources.files_in(folder)
    }

    fn all_files(&self) -> Arc<[SourcePathBuf]> {
        self.sources.all_files()
    }

    fn target(&self, path: &SourcePath) -> SourcePathBuf {
        self.sources.target(path)
    }

    fn links_to(&self, target: &SourcePath) -> Vec<SourcePathBuf> {
        self.sources.links_to(target)
    }

    fn protection(&self, path: &SourcePath) -> Option<String> {
        self.sources.protection(path)
    }
}
