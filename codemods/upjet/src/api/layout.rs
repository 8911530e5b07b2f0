//! How upjet lays out API packages: `apis/SCOPE/GROUP/VERSION`, or before namespaced resources `apis/GROUP/VERSION`.

use std::collections::{BTreeSet, HashSet};

use iacfix_engine::{SourcePath, SourcePathBuf, Sources, folder_of};

const SCOPES: [&str; 2] = ["cluster", "namespaced"];

/// What the packages of one API group share: their folder without its scope and version.
pub(super) fn group_of(folder: &SourcePath) -> SourcePathBuf {
    without_version(folder).iter().filter(|part| !SCOPES.contains(part)).collect()
}

/// The files of the same names in the groups' other packages.
///
/// This runs for every types file that a user names, so it tries the versions in common use and walks no tree.
pub fn in_other_versions(files: &[SourcePathBuf], sources: &dyn Sources) -> Vec<SourcePathBuf> {
    let stages = ["alpha", "beta"].into_iter().flat_map(|stage| (1..=6).map(move |number| format!("{stage}{number}")));
    let stages: Vec<_> = stages.chain([String::new()]).collect();
    let wanted: HashSet<_> = files.iter().map(|file| (group_of(folder_of(file)), file.file_name())).collect();
    let groups: BTreeSet<_> = files.iter().flat_map(|file| in_each_scope(without_version(folder_of(file)))).collect();
    let mut found = Vec::new();
    for group in groups {
        let versions = (1..=3).flat_map(|major| stages.iter().map(move |stage| format!("v{major}{stage}")));
        let candidates = versions.flat_map(|version| sources.files_in(&group.join(version)));
        found.extend(candidates.filter(|file| wanted.contains(&(group_of(folder_of(file)), file.file_name()))));
    }
    found
}

fn in_each_scope(group: &SourcePath) -> [SourcePathBuf; 2] {
    let parts: Vec<_> = group.iter().collect();
    // The last part is the group's own name, which may be `cluster` too.
    let outer = &parts[..parts.len().saturating_sub(1)];
    let scope_at = outer.iter().rposition(|part| SCOPES.contains(part));
    SCOPES.map(|scope| {
        parts.iter().enumerate().map(|(at, &part)| if Some(at) == scope_at { scope } else { part }).collect()
    })
}

fn without_version(folder: &SourcePath) -> &SourcePath {
    let number = folder.file_name().and_then(|name| name.strip_prefix('v'));
    let stage =
        number.filter(|it| it.starts_with(|c: char| c.is_ascii_digit())).map(|it| it.trim_matches(char::is_numeric));
    if matches!(stage, Some("" | "alpha" | "beta")) { folder_of(folder) } else { folder }
}
