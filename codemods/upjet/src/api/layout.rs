//! How upjet lays out API packages: `apis/SCOPE/GROUP/VERSION`, or before namespaced resources `apis/GROUP/VERSION`.

use std::collections::BTreeSet;

use iacfix_engine::{SourcePath, SourcePathBuf, Workspace, folder_of};
use rustc_hash::FxHashSet;

const SCOPES: [&str; 2] = ["cluster", "namespaced"];

/// What the packages of one API group share: their folder without its scope and version.
pub(super) fn group_of(folder: &SourcePath) -> String {
    let parts = without_version(folder).as_str().split('/').filter(|part| !SCOPES.contains(part));
    Vec::from_iter(parts).join("/")
}

/// Whether upjet gives this name to a file that declares a resource.
pub fn is_types_file(path: &SourcePath) -> bool {
    path.as_str().ends_with("_types.go")
}

/// For those of the files that may be part of an API, the files of the same names in their groups' other packages.
pub fn in_other_versions(files: &BTreeSet<SourcePathBuf>, workspace: &Workspace) -> Vec<SourcePathBuf> {
    let is_versioned = |folder| without_version(folder) != folder;
    let files: Vec<_> = files.iter().filter(|file| is_types_file(file) || is_versioned(folder_of(file))).collect();
    let key = |file: &SourcePathBuf| (group_of(folder_of(file)), file.file_name().map(str::to_owned));
    let wanted: FxHashSet<_> = files.iter().copied().map(key).collect();
    let versions = usual_versions(files.iter().map(|file| folder_of(file)), workspace);
    versions
        .iter()
        .flat_map(|folder| workspace.files_in(folder).to_vec())
        .filter(|file| wanted.contains(&key(file)))
        .collect()
}

/// These packages, and the others of their groups that have a version in common use.
///
/// Trying those names is many times quicker than walking the project, which a run on one clean file can't afford.
pub(super) fn usual_versions<'f>(
    folders: impl Iterator<Item = &'f SourcePath>,
    workspace: &Workspace,
) -> BTreeSet<SourcePathBuf> {
    let numbered =
        ["alpha", "beta"].into_iter().flat_map(|stage| (1..=6).map(move |number| format!("{stage}{number}")));
    let stages = numbered.chain([String::new()]);
    let names: Vec<_> = stages.flat_map(|stage| (1..=3).map(move |major| format!("v{major}{stage}"))).collect();
    let mut found: BTreeSet<_> = folders.map(ToOwned::to_owned).collect();
    let groups: BTreeSet<_> = found.iter().flat_map(|folder| in_each_scope(without_version(folder))).collect();
    let candidates = groups.iter().flat_map(|group| names.iter().map(|name| group.join(name)));
    found.extend(candidates.filter(|folder| !workspace.files_in(folder).is_empty()));
    found
}

fn in_each_scope(group: &SourcePath) -> [SourcePathBuf; 2] {
    let parts: Vec<_> = group.iter().collect();
    // The last part is the group's own name, which may be `cluster` too.
    let outer = &parts[..parts.len().saturating_sub(1)];
    let scope_at = outer.iter().rposition(|part| SCOPES.contains(part));
    SCOPES.map(|scope| {
        let parts = parts.iter().enumerate().map(|(at, &part)| if Some(at) == scope_at { scope } else { part });
        Vec::from_iter(parts).join("/").into()
    })
}

fn without_version(folder: &SourcePath) -> &SourcePath {
    let number = folder.file_name().and_then(|name| name.strip_prefix('v'));
    let stage =
        number.filter(|it| it.starts_with(|c: char| c.is_ascii_digit())).map(|it| it.trim_matches(char::is_numeric));
    if matches!(stage, Some("" | "alpha" | "beta")) { folder_of(folder) } else { folder }
}
