//! Whether the callers in sight are all the callers that a module has.

use iacfix_engine::{SourcePath, SourcePathBuf, ancestry, folder_of};

use super::{Module, Section, Site, Value};

/// A call from one of these shows how others may use the module.
const SAMPLE_FOLDERS: [&str; 9] =
    ["example", "examples", "_example", "_examples", "samples", "test", "tests", "fixtures", "wrappers"];

impl<'p> Module<'p> {
    /// Why a module may have other callers than these, worded as a clause. `None` if it is private to them.
    pub fn other_callers(self, callers: &[Site<'p>]) -> Option<String> {
        let (project, path) = (self.project(), self.path());
        if let Some(unit) = self.terragrunt_units().first() {
            return Some(format!("the Terragrunt unit {unit} deploys the module"));
        }
        if callers.is_empty() {
            return None;
        }
        if path.as_str().is_empty() {
            return Some("the module is the repository's root, which anyone may call".to_owned());
        }
        let is_sample = |call: &Site| {
            let mut own_folders = ancestry(call.module.path()).filter(|folder| !path.starts_with(folder));
            own_folders.any(|folder| folder.file_name().is_some_and(|name| SAMPLE_FOLDERS.contains(&name)))
        };
        if callers.iter().all(is_sample) {
            return Some("only examples and tests call the module here".to_owned());
        }
        if let Some(call) = callers.iter().find(|call| call.file.is_json()) {
            return Some(format!(
                "{} calls the module, and whatever writes that file may write others",
                call.file.path
            ));
        }
        let calls = project.survey.calls(project.workspace);
        let computes = |file: &&SourcePathBuf| {
            project.open_module(folder_of(file)).sites_in(file).into_iter().any(|call| call.may_compute(path))
        };
        let file = calls.file_fetching(path).or_else(|| calls.computing.iter().find(computes))?;
        Some(format!("a source in {file} may lead to the module too"))
    }
}

impl Site<'_> {
    /// Whether this is a call whose computed source may be that folder.
    fn may_compute(self, folder: &SourcePath) -> bool {
        let source =
            (self.section() == Section::Module && self.module_source().is_none()).then(|| self.passes("source"));
        source.flatten().is_some_and(|source| {
            source.evaluate().options().into_iter().any(|source| match source.known() {
                Some(known) => self.module.path().join_normalized(&*known) == folder || may_fetch(&known, folder),
                None => may_be_path_to(source, folder),
            })
        })
    }
}

/// For a remote source with a subfolder, such as `git::https://host/repo.git//modules/net?ref=main`. Which repository
/// it names can't be told from source.
pub(super) fn may_fetch(source: &str, folder: &SourcePath) -> bool {
    fetched_folder(source).is_some_and(|fetched| fetched == folder)
}

pub(super) fn fetched_folder(source: &str) -> Option<SourcePathBuf> {
    let address = source.split('?').next().unwrap_or(source);
    let after_scheme = address.split_once("://").map_or(address, |(_, rest)| rest);
    after_scheme.split_once("//").map(|(_, inside)| SourcePathBuf::normalized(inside))
}

/// For a source with gaps.
pub(super) fn may_be_path_to(source: Value, folder: &SourcePath) -> bool {
    let spelled = source.with_gaps("\0");
    let end = spelled.split('?').next().unwrap_or("").rsplit('\0').next().unwrap_or("");
    let end = end.rsplit("//").next().unwrap_or(end).trim_matches('/').trim_start_matches("../");
    folder.as_str().ends_with(end)
}
