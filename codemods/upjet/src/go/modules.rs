//! Where import paths lead.

use std::collections::BTreeSet;

use iacfix_engine::{SourcePath, SourcePathBuf, Workspace, ancestry};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// The Go modules of a project.
pub struct Modules {
    modules: Vec<Module>,
    folders: FxHashSet<String>,
}

struct Module {
    folder: SourcePathBuf,
    path: String,
    has_generics: bool,
}

impl Modules {
    /// The modules that hold these folders.
    pub fn above(folders: &[&SourcePath], workspace: &Workspace) -> Self {
        let candidates: BTreeSet<_> = folders.iter().flat_map(|folder| ancestry(folder)).collect();
        let modules = candidates.into_par_iter().filter_map(|it| Module::read(it, workspace)).collect();
        Self { modules, folders: folders.iter().map(ToString::to_string).collect() }
    }

    /// The project's folder for an import, or `None` for a package from elsewhere.
    pub fn resolve(&self, import: &str, from: &SourcePath) -> Option<SourcePathBuf> {
        if self.module_of(from).is_none() {
            // Without a go.mod, the best guide is a folder that ends the path.
            let mut tails = import.match_indices('/').map(|(slash, _)| &import[slash + 1..]);
            return tails.find(|&tail| self.folders.contains(tail)).map(SourcePathBuf::from);
        }
        let matching = self.modules.iter().filter_map(|module| {
            let inner = SourcePath::new(import).strip_prefix(&module.path)?;
            Some((module, inner))
        });
        let shared_depth = |module: &Module| from.iter().zip(module.folder.iter()).take_while(|(a, b)| a == b).count();
        let (module, inner) = matching.max_by_key(|(module, _)| (module.path.len(), shared_depth(module)))?;
        Some(module.folder.join_normalized(inner))
    }

    /// Whether code in this folder may declare type parameters.
    pub fn has_generics(&self, folder: &SourcePath) -> bool {
        self.module_of(folder).is_none_or(|module| module.has_generics)
    }

    fn module_of(&self, folder: &SourcePath) -> Option<&Module> {
        ancestry(folder).find_map(|ancestor| self.modules.iter().find(|module| module.folder == ancestor))
    }
}

impl Module {
    fn read(folder: &SourcePath, workspace: &Workspace) -> Option<Self> {
        let text = workspace.text(&folder.join("go.mod")).ok()?;
        let directive = |name| {
            text.trim_start_matches('\u{feff}').lines().find_map(|line| {
                let mut words = line.split("//").next()?.split_whitespace();
                words.next().filter(|&first| first == name).and(words.next())
            })
        };
        // Go takes a module that names no version to be written for 1.16.
        let minor = directive("go").and_then(|version| version.split(|c: char| !c.is_ascii_digit()).nth(1));
        let has_generics = minor.and_then(|minor| minor.parse::<u32>().ok()).is_some_and(|minor| minor >= 18);
        Some(Self { folder: folder.to_owned(), path: directive("module")?.trim_matches('"').to_owned(), has_generics })
    }
}
