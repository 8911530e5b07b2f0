//! `tsc`, with the project's `tsconfig.json` and `node_modules`.

use std::process::Command;

use anyhow::{Result, bail, ensure};
use iacfix_cdk::Cdk;
use iacfix_engine::{Language, SourcePath, SourcePathBuf, folder_of};
use serde_json::{Value, json};

use super::scratch::Scratch;
use super::tool::{Toolchain, abridged, diagnostics, run};

const CONFIG: &str = "tsconfig.iacfix.json";
/// tsc checks no types after an error in syntax or options. This file's type error shows that it got that far.
const CANARY: &str = "iacfix-canary.ts";
/// "Cannot find module", in its three forms, and "Cannot find type definition file".
const MISSING_DEPENDENCY: [&str; 4] = ["TS2307:", "TS2792:", "TS2882:", "TS2688:"];

pub struct Tsc;

impl Toolchain for Tsc {
    fn name(&self) -> &'static str {
        "tsc"
    }

    fn folders(&self, scratch: &Scratch, file: &SourcePath) -> Vec<SourcePathBuf> {
        let folder = || scratch.nearest(file, "tsconfig.json").unwrap_or_else(|| folder_of(file).to_owned());
        Cdk::default().reads(file).then(folder).into_iter().collect()
    }

    fn errors(&mut self, scratch: &Scratch, folder: &SourcePath, files: &[SourcePathBuf]) -> Result<Vec<String>> {
        scratch.put(&folder.join(CANARY), Some("export const canary: number = '';\n"))?;
        scratch.put(&folder.join(CONFIG), Some(&config(scratch, folder, files).to_string()))?;
        let original = scratch.original(folder);
        let mut installed = original.ancestors().map(|folder| folder.join("node_modules/.bin/tsc"));
        let mut tsc = Command::new(installed.find(|tsc| tsc.exists()).unwrap_or_else(|| "tsc".into()));
        let finished = run(tsc.args(["--project", CONFIG, "--pretty", "false"]), &scratch.path(folder));
        // A project whose folder holds this one must not find the canary.
        scratch.put(&folder.join(CANARY), None)?;
        let finished = finished?;

        let (canary, errors): (Vec<_>, Vec<_>) =
            diagnostics(&finished.stdout).into_iter().partition(|error| error.starts_with(CANARY));
        if let Some(error) = errors.iter().find(|error| MISSING_DEPENDENCY.iter().any(|code| error.contains(code))) {
            bail!("{error} Are the project's dependencies installed?");
        }
        let cause = || if errors.is_empty() { finished.transcript() } else { abridged(errors.clone()) };
        ensure!(!canary.is_empty(), "it stopped before it checked any types: {}", cause());
        Ok(errors)
    }
}

/// The project's options, made to cover the changed files even if they are JavaScript or outside its `include`.
fn config(scratch: &Scratch, folder: &SourcePath, files: &[SourcePathBuf]) -> Value {
    let existing = files.iter().filter(|file| scratch.path(file).exists());
    let names: Vec<_> = existing.map(|file| folder.relative(file).into_string()).chain([CANARY.to_owned()]).collect();
    let mut config = if scratch.path(&folder.join("tsconfig.json")).exists() {
        json!({ "extends": "./tsconfig.json" })
    } else {
        json!({ "compilerOptions": { "target": "es2022", "module": "nodenext", "strict": true } })
    };
    config["files"] = json!(names);
    let options = &mut config["compilerOptions"];
    options["rootDir"] = json!(scratch.path(SourcePath::new("")).to_string_lossy());
    options["noEmit"] = json!(true);
    options["skipLibCheck"] = json!(true);
    // Left on, these would write build information, perhaps through a link into the user's own folders.
    for option in ["composite", "incremental", "emitDeclarationOnly"] {
        options[option] = json!(false);
    }
    options["tsBuildInfoFile"] = Value::Null;
    if files.iter().any(|file| file.as_str().ends_with("js")) {
        options["allowJs"] = json!(true);
        options["checkJs"] = json!(true);
    }
    config
}
