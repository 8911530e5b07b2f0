//! The written facts of a rule, as sections of its page.

use std::collections::HashSet;

use anyhow::{Context, Result};
use xshell::Shell;

use super::manual::row;

const CLOUDS: [(&str, &str); 4] =
    [("aws", "AWS"), ("azure", "Azure"), ("google", "Google"), ("utility", "other providers")];

pub fn sections(sh: &Shell, rule: &str) -> Result<String> {
    let mut sections = String::new();
    for (folder, title) in CLOUDS {
        let path = format!("codemods/facts/{folder}/{rule}.hcl");
        let Ok(text) = sh.read_file(&path) else { continue };
        let rows = format!("\n{text}").split("\nrow ").skip(1).map(table_row).collect::<Option<Vec<_>>>();
        let rows = rows.with_context(|| format!("{path}: each row needs `says` and `evidence`, each on one line"))?;
        // Rows that differ only in their arguments read the same.
        let mut seen = HashSet::new();
        let rows = String::from_iter(rows.iter().map(String::as_str).filter(|&row| seen.insert(row)));
        sections += &format!(
            "\n## Rows for {title}\nFrom [`{rule}.hcl`](../../{path}).\n\n| Type | Fact | Evidence |\n| --- | --- | --- |\n{rows}"
        );
    }
    Ok(sections)
}

fn table_row(source: &str) -> Option<String> {
    let types: Vec<_> = source.lines().next()?.split('"').skip(1).step_by(2).map(|name| format!("`{name}`")).collect();
    let field = |name: &str| {
        let value = source
            .lines()
            .find_map(|line| line.strip_prefix("  ")?.strip_prefix(name)?.trim_start().strip_prefix('='))?;
        serde_json::from_str::<String>(value).ok().map(|text| text.replace("$${", "${"))
    };
    let is_opt_in = source.lines().any(|line| line.starts_with("  opt_in"));
    let says = field("says")? + if is_opt_in { " (opt-in)" } else { "" };
    Some(row(&[&types.join(", "), &says, &field("evidence")?]))
}
