//! Terraform fixtures in which some arguments are values that hold themselves, so that every rule meets those.

use iacfix_grammars::Grammar;
use iacfix_terraform::Terraform;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::trial::{fixtures, try_out};

/// Local `zN` is the nth of these.
const VALUES: [&str; 16] = [
    "[local.z0]",
    "{ name = local.z1, Statement = local.z1, Principal = local.z1, Resource = local.z0 }",
    "var.open ? [local.z2] : { a = local.z2 }",
    "jsonencode(local.z1)",
    "jsonencode({ Statement = [local.z1, local.z2, { Action = local.z0, Condition = { Bool = local.z1 } }] })",
    "jsonencode([local.z1, local.z0])",
    "[for it in local.z0 : [it, local.z6]]",
    "[for it in var.open : local.z7]",
    "{ for it in var.open : it => local.z8 }",
    "flatten(local.z0)",
    "merge(local.z1, { b = local.z10 })",
    "toset([local.z11, \"a\"])",
    "endless_thing.it.text",
    "endless_thing.it.list",
    "endless_thing.it.choice",
    "endless_thing.it.map",
];

const SOURCES: &str = r#"
variable "open" {}
resource "endless_thing" "it" {
  text   = var.open ? "a${endless_thing.it.text}" : endless_thing.it.text
  list   = [endless_thing.it.list, local.z13]
  choice = var.open ? endless_thing.it.choice : [endless_thing.it.choice]
  map    = { a = endless_thing.it.map }
}
"#;

#[test]
fn values_that_hold_themselves() {
    let fixtures = fixtures(&Terraform::default());
    let locals = VALUES.iter().enumerate().map(|(at, value)| format!("locals {{ z{at} = {value} }}\n"));
    let declarations = String::from_iter(locals) + SOURCES;
    let changes = vec((any::<Index>(), 0..VALUES.len(), select(&["@", "[@]", "\"arn:aws:s3:::${@}\""][..])), 1..6);
    let inputs = (select(Vec::from_iter(fixtures.keys().cloned())), changes);
    super::search("fixtures with values that hold themselves", 300, inputs, |(id, changes)| {
        let mut files = fixtures[&id].clone();
        for (_, text) in files.0.iter_mut().filter(|(path, _)| path.file_name() == Some("main.tf")) {
            let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
            let arguments = Vec::from_iter((0..lines.len()).filter(|&at| is_whole_argument(&lines[at])));
            for (place, local, form) in changes.iter().filter(|_| !arguments.is_empty()) {
                let line = &mut lines[*place.get(&arguments)];
                line.replace_range(line.find(" = ").unwrap() + 3.., &form.replace('@', &format!("local.z{local}")));
            }
            *text = lines.join("\n") + "\n" + &declarations;
        }
        try_out::<Terraform>(Grammar::Hcl, &fixtures[&id], &files)
    });
}

fn is_whole_argument(line: &str) -> bool {
    let is_name = |name: &str| name.trim().chars().all(|it| it.is_alphanumeric() || it == '_');
    line.split_once(" = ").is_some_and(|(name, value)| is_name(name) && !value.ends_with(['[', '{', '(']))
        && !line.contains("<<")
}
