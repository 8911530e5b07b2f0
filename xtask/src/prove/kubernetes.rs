//! Fixed Go types, judged by the real controller-gen and apimachinery that `oracles/upjet/go.mod` pins.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::lab::succeeds;
use super::{Case, Check, Lab};
use crate::workspace;

/// The fixture whose types `three_states_test.go` imports.
const PROVIDER: &str = "upjet-optional-field/whole-provider";
const HELPERS: &str = "codemods/upjet/src/optional/helpers.go";

pub fn judge(lab: &Lab, cases: &[&Case]) -> Result<Vec<Check>> {
    let (sh, scratch) = (&lab.sh, tempfile::tempdir()?);
    let (oracle, controller_gen) = (scratch.path().join("oracle"), scratch.path().join("controller-gen"));
    workspace::copy_folder(sh, &workspace::root().join("oracles/upjet"), &oracle)?;
    let fixture = workspace::root().join(workspace::FIXTURES).join(PROVIDER).join("input");
    workspace::copy_folder(sh, &fixture, &oracle.join("provider"))?;
    succeeds(cmd!(sh, "go -C {oracle} build -o {controller_gen} sigs.k8s.io/controller-tools/cmd/controller-gen"))?;

    let mut checks = vec![Check::new("our own Go is formatted and vetted", lint(sh, &oracle))];
    for case in cases {
        let mut check = |name, result| checks.push(Check::new(format!("{}: {name}", case.id), result));
        check("deep copy", deep_copy_is_generated(sh, case, &controller_gen));
        check("regeneration", survives_regeneration(lab, case));
        if case.id == PROVIDER {
            check("three states", keeps_three_states(sh, case, &oracle));
        }
    }
    Ok(checks)
}

fn lint(sh: &Shell, oracle: &Path) -> Result<()> {
    let diff = succeeds(cmd!(sh, "gofmt -d {HELPERS} oracles/upjet"))?;
    ensure!(diff.is_empty(), "{diff}");
    succeeds(cmd!(sh, "go vet {HELPERS}"))?;
    succeeds(cmd!(sh, "go -C {oracle} vet .")).map(drop)
}

/// Deleting the deep copies and generating them from the fixed types gives the same tree.
fn deep_copy_is_generated(sh: &Shell, case: &Case, controller_gen: &Path) -> Result<()> {
    let copy = tempfile::tempdir()?;
    workspace::copy_folder(sh, &case.after, copy.path())?;
    let mut deep_copies = workspace::files_in(copy.path())?;
    deep_copies.retain(|file| file.ends_with("zz_generated.deepcopy.go"));
    ensure!(!deep_copies.is_empty(), "the fixture has no deep copy");
    deep_copies.iter().try_for_each(|file| sh.remove_path(file))?;
    let _folder = sh.push_dir(copy.path());
    succeeds(cmd!(sh, "{controller_gen} object paths=./apis/..."))?;
    same_tree(sh, &case.after, copy.path())
}

/// With the generated files as they were before the fix, another run gives the same tree.
fn survives_regeneration(Lab { sh, iacfix, .. }: &Lab, case: &Case) -> Result<()> {
    let copy = tempfile::tempdir()?;
    workspace::copy_folder(sh, &case.after, copy.path())?;
    for file in workspace::files_in(&case.before)?.iter().filter(|file| workspace::name_of(file).starts_with("zz_")) {
        sh.copy_file(file, copy.path().join(file.strip_prefix(&case.before)?))?;
    }
    ensure!(same_tree(sh, &case.after, copy.path()).is_err(), "restoring the generated files changed nothing");
    let (rule, _folder) = (case.rule(), sh.push_dir(copy.path()));
    succeeds(cmd!(sh, "{iacfix} --select {rule} --write"))?;
    same_tree(sh, &case.after, copy.path())
}

/// The oracle's test passes on the fix. On the input it fails for the empty state, on every path, and for no other.
fn keeps_three_states(sh: &Shell, case: &Case, oracle: &Path) -> Result<()> {
    let test_on = |provider: &Path| {
        sh.remove_path(oracle.join("provider"))?;
        workspace::copy_folder(sh, provider, &oracle.join("provider"))?;
        succeeds(cmd!(sh, "go -C {oracle} test -count=1 ."))
    };
    test_on(&case.after)?;
    let output = test_on(&case.before).unwrap_or_else(|failure| failure.to_string());
    let failed: Vec<_> = output.lines().filter(|line| line.contains("--- FAIL") && line.contains('/')).collect();
    let loses_empty_on = |path| failed.iter().any(|line| line.contains(&format!("/empty/{path}")));
    ensure!(
        ["json", "deepcopy", "unstructured"].into_iter().all(loses_empty_on)
            && failed.iter().all(|line| line.contains("/empty/")),
        "the input should lose the empty state, and only that:\n{output}"
    );
    Ok(())
}

fn same_tree(sh: &Shell, expected: &Path, actual: &Path) -> Result<()> {
    succeeds(cmd!(sh, "git diff --no-index --no-color {expected} {actual}")).map(drop)
}
