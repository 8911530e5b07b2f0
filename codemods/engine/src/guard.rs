//! The syntax guard: no fix may add a syntax error.

use rayon::prelude::*;

use crate::batch::Batch;
use crate::{Change, FileError, Finding, Fix, Job, SourcePathBuf, Workspace};

/// Fixes that can be made together, as places in a list of findings, with the changes that they make.
pub(crate) struct Round {
    pub chosen: Vec<usize>,
    pub changes: Vec<Change>,
}

/// Takes those of `candidates` that collide with no earlier one and are sound together. A fix that is unsound on its
/// own is withheld, with an error.
pub(crate) fn choose(
    job: &Job,
    workspace: &Workspace,
    findings: &mut [Finding],
    candidates: &[usize],
    errors: &mut Vec<FileError>,
) -> Round {
    let fix_of = |at: usize| findings[at].offered_fix();
    let mut batch = Batch::default();
    let mut chosen: Vec<_> =
        candidates.iter().copied().filter(|&at| fix_of(at).is_some_and(|it| batch.admit(it))).collect();
    let mut unsound = Vec::new();
    let changes = loop {
        let damaged = match sound_changes(job, workspace, chosen.iter().filter_map(|&at| fix_of(at))) {
            Ok(changes) => break changes,
            Err(damaged) => damaged,
        };
        let is_suspect = |at: usize| fix_of(at).is_some_and(|fix| fix.files().any(|path| damaged.contains(path)));
        let count = chosen.len();
        chosen.retain(|&at| {
            let damaged = is_suspect(at).then(|| sound_changes(job, workspace, fix_of(at)).err()).flatten();
            damaged.map(|files| unsound.push((at, files))).is_none()
        });
        if chosen.len() == count {
            // Each is sound alone, so they take turns.
            let mut first = true;
            chosen.retain(|&at| !is_suspect(at) || std::mem::take(&mut first));
        }
    };
    for (at, files) in unsound {
        let rule = findings[at].rule;
        // A parser counts the errors of a broken file anew after any edit, so the fix may not be to blame.
        let (reason, message) = match files.iter().all(|path| is_broken(job, workspace, path)) {
            true => ("the file has a syntax error", format!("a syntax error keeps a fix of {rule} from being made")),
            false => {
                ("the fix would add a syntax error", format!("dropped a fix of {rule} that would add a syntax error"))
            }
        };
        findings[at].withhold(reason);
        errors.extend(files.into_iter().map(|path| FileError { path, message: message.clone() }));
    }
    Round { chosen, changes }
}

fn is_broken(job: &Job, workspace: &Workspace, path: &SourcePathBuf) -> bool {
    let judged = job.language_of(path).zip(workspace.text(path).ok());
    judged.is_some_and(|(language, text)| language.adds_syntax_error(path, "", &text))
}

/// The new text of each file, or the files that the fixes would damage.
fn sound_changes<'f>(
    job: &Job,
    workspace: &Workspace,
    fixes: impl IntoIterator<Item = &'f Fix>,
) -> Result<Vec<Change>, Vec<SourcePathBuf>> {
    let batch = Batch::of(fixes);
    let guard = |path: &SourcePathBuf| {
        let change = batch.change(path, workspace)?;
        let before = change.before.as_deref().unwrap_or("");
        let breaks = job.language_of(path).is_some_and(|it| it.adds_syntax_error(path, before, &change.after));
        (!breaks).then_some(change)
    };
    let files: Vec<_> = batch.files().collect();
    let results: Vec<_> = files.par_iter().map(|&path| guard(path).ok_or_else(|| path.clone())).collect();
    let damaged: Vec<_> = results.iter().filter_map(|result| result.as_ref().err().cloned()).collect();
    if damaged.is_empty() { Ok(results.into_iter().flatten().collect()) } else { Err(damaged) }
}
