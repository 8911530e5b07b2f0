//! The search of the project for code that may use the fields.

use std::sync::Mutex;

use iacfix_engine::{SourcePath, SourcePathBuf, Workspace, folder_of};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::targets::Targets;
use crate::go::is_source;

/// What is known so far. No fix adds a mention to a file, so it holds for later passes of the fix loop.
#[derive(Default)]
pub struct Mentions(Mutex<Known>);

#[derive(Default)]
struct Known {
    words: FxHashSet<String>,
    /// Files that mention none of the words.
    ruled_out: FxHashSet<String>,
    /// Those that do or can't be read, once all are searched.
    mentioning: Option<Vec<SourcePathBuf>>,
}

impl Mentions {
    /// Spares the search these files, which are known not to mention the targets.
    pub fn rule_out(&self, targets: &Targets, files: Vec<&SourcePathBuf>) {
        self.replace(Known { ruled_out: files.into_iter().map(ToString::to_string).collect(), ..Known::of(targets) });
    }

    /// The files that declare the targets, may use them, or can't be read. Some are listed twice.
    pub(super) fn files(&self, targets: &Targets, workspace: &Workspace) -> Vec<SourcePathBuf> {
        let mut known = self.replace(Known::default());
        if !targets.words().all(|word| known.words.contains(word)) {
            known = Known::of(targets);
        }
        let mentioning = known.mentioning.get_or_insert_with(|| search(targets, &known.ruled_out, workspace));
        let files = mentioning.iter().cloned().chain(targets.files().map(ToOwned::to_owned)).collect();
        self.replace(known);
        files
    }

    fn replace(&self, known: Known) -> Known {
        std::mem::replace(&mut self.0.lock().expect("nothing panics under this lock"), known)
    }
}

impl Known {
    fn of(targets: &Targets) -> Self {
        Self { words: targets.words().map(str::to_owned).collect(), ..Self::default() }
    }
}

fn search(targets: &Targets, ruled_out: &FxHashSet<String>, workspace: &Workspace) -> Vec<SourcePathBuf> {
    // Some projects keep their generated files out of git, and so out of discovery.
    let homes = &targets.homes;
    let beside: Vec<_> = homes.iter().flat_map(|home| workspace.files_in(SourcePath::new(home)).to_vec()).collect();
    let discovered = workspace.all_files();
    let elsewhere = discovered.par_iter().filter(|path| !homes.contains(folder_of(path).as_str()));
    let unknown = elsewhere.chain(&beside).filter(|path| is_source(path) && !ruled_out.contains(path.as_str()));
    let may_use = |path: &&SourcePathBuf| {
        let mut mentions = false;
        let read = workspace.skim(path, |bytes| {
            mentions = targets.are_mentioned_in(bytes);
            mentions || targets.may_lead_to(path)
        });
        mentions || read.is_err()
    };
    unknown.filter(may_use).cloned().collect()
}
