//! Synthesis shows a cycle before the fix and none after it, with the same permissions and logical ids.

use anyhow::Result;

use super::{Case, Check, Lab, oracle};

pub fn covers(case: &Case) -> bool {
    case.is_judged_as(&["cdk"])
}

pub fn judge(lab: &Lab, cases: &[&Case]) -> Result<Vec<Check>> {
    oracle::judge(lab, "cdk.cjs", cases, |_, _| Ok(()))
}
