//! Groups that refer to each other as EMR makes them can be destroyed after the fix, and not before it.

use anyhow::Result;

use super::{Case, Check, Lab, oracle};

pub fn covers(case: &Case) -> bool {
    case.is_judged_as(&["emr"])
}

pub fn judge(lab: &Lab, cases: &[&Case]) -> Result<Vec<Check>> {
    oracle::judge(lab, "emr_destroy.py", cases, |_, _| Ok(()))
}
