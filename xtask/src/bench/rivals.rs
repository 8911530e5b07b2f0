//! What iacfix is compared with: ast-grep running one rule, and ripgrep as the cost of reading the files.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::json;
use xshell::Shell;

use crate::{toolchains, workspace};

/// Finds nodes of one `kind` that start with `text`: the first step of a core rule, and no more.
struct Search {
    extension: &'static str,
    language: &'static str,
    kind: &'static str,
    text: &'static str,
}

const SEARCHES: [Search; 3] = [
    Search { extension: "tf", language: "hcl", kind: "block", text: "resource \"aws_networkfirewall_rule_group\"" },
    Search { extension: "go", language: "go", kind: "field_declaration", text: "ManagedPolicyArns" },
    Search { extension: "ts", language: "typescript", kind: "property_identifier", text: "grantAttachVolume" },
];

pub struct Rivals {
    ast_grep: PathBuf,
    ripgrep: PathBuf,
}

impl Rivals {
    pub fn install(sh: &Shell) -> Result<Self> {
        Ok(Self {
            ast_grep: toolchains::AST_GREP.install(sh)?.join("bin/ast-grep"),
            ripgrep: toolchains::RIPGREP.install(sh)?.join("bin/rg"),
        })
    }

    /// ast-grep and ripgrep, for the language that most of the folder's files are in.
    pub fn commands(&self, folder: &Path) -> Result<[Command; 2]> {
        let files = workspace::files_in(folder)?;
        let count =
            |search: &Search| files.iter().filter(|file| file.extension() == Some(search.extension.as_ref())).count();
        let search = SEARCHES.iter().max_by_key(|search| count(search)).filter(|search| count(search) > 0);
        let search = search.with_context(|| format!("{} holds no Terraform, Go or TypeScript", folder.display()))?;

        let matcher = json!({ "kind": search.kind, "regex": format!("^{}", search.text) });
        let rule = json!({ "id": "bench", "language": search.language, "rule": matcher });
        let (mut ast_grep, mut ripgrep) = (Command::new(&self.ast_grep), Command::new(&self.ripgrep));
        ast_grep.current_dir(folder).args(["scan", "--inline-rules", &rule.to_string(), "."]);
        ripgrep.current_dir(folder).args(["--no-config", "--count", "--fixed-strings", search.text]);
        ripgrep.args(["--type-add", &format!("bench:*.{}", search.extension), "--type", "bench", "."]);
        Ok([ast_grep, ripgrep])
    }
}
