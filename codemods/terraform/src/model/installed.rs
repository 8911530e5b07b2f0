//! Remote modules that `init` has installed. They are read, and never written.

use iacfix_engine::{SourcePathBuf, ancestry};

use super::reads::Reads;
use super::{Module, Role, Site, Version, closure};

const MANIFEST: &str = ".terraform/modules/modules.json";

#[derive(serde::Deserialize, Default)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    modules: Vec<Record>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Record {
    key: String,
    source: String,
    version: Option<String>,
    dir: String,
}

impl<'p> Site<'p> {
    /// `None` also if what is installed is not what the call asks for now.
    pub(super) fn installed_folder(self) -> Option<SourcePathBuf> {
        let mut calls: Vec<_> = [self].into_iter().chain(self.module.own_calls()).collect();
        calls.reverse();
        let (root, source) = (calls[0].module, self.module_source()?);
        let Ok(document) = root.project().workspace.document(&root.path().join(MANIFEST)) else {
            if root.role() == Role::Open && root.has_initialised_caller() {
                Reads::CALLER.note();
            }
            return None;
        };
        let manifest: &Manifest = document.derived(|it| serde_json::from_slice(it.bytes()).unwrap_or_default());
        let key = Vec::from_iter(calls.iter().map(|call| call.name())).join(".");
        let record = manifest.modules.iter().find(|record| record.key == key)?;
        let installed = record.version.as_deref().and_then(Version::parse);
        let is_allowed =
            installed.zip(self.quoted_argument("version")).is_none_or(|(it, wanted)| it.is_allowed_by(wanted));
        (is_allowed && is_same_source(&record.source, source))
            .then(|| root.path().join_normalized(record.dir.replace('\\', "/")))
    }
}

/// `init` spells a source out: with the registry's host, or with `git::https://` and `.git`.
fn is_same_source(recorded: &str, written: &str) -> bool {
    let plain = |source: &str| source.replace(".git", "").replace(':', "/");
    plain(recorded).ends_with(&plain(written))
}

impl<'p> Module<'p> {
    /// The call in the project's own code that brings this module in, if it is an installed one.
    pub fn installing_call(self) -> Option<Site<'p>> {
        let is_installed = |module: Self| ancestry(module.path()).any(|part| part.file_name() == Some(".terraform"));
        is_installed(self).then(|| self.own_calls().find(|call| !is_installed(call.module)))?
    }

    fn has_initialised_caller(self) -> bool {
        self.project().indexes.initialised.get(self, || {
            let callers = closure([self], |module| module.callers().into_iter().map(|call| call.module));
            callers[1..].iter().any(|module| self.project().workspace.document(&module.path().join(MANIFEST)).is_ok())
        })
    }
}
