//! A fixed Go module passes `go vet` and its own tests.

use anyhow::Result;
use xshell::cmd;

use super::lab::succeeds;
use super::{Case, Check, Lab};

pub fn covers(case: &Case) -> bool {
    case.is_judged_as(&["upjet"])
}

pub fn judge(Lab { sh, .. }: &Lab, cases: &[&Case]) -> Result<Vec<Check>> {
    let check = |case: &Case| {
        let _folder = sh.push_dir(&case.after);
        ["vet", "test"].iter().try_for_each(|verb| succeeds(cmd!(sh, "go {verb} ./...")).map(drop))
    };
    Ok(cases.iter().map(|case| Check::new(&case.id, check(case))).collect())
}
