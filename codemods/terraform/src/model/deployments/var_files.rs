//! Which var files belong to which root.

use iacfix_engine::{SourcePath, SourcePathBuf, ancestry, folder_of};

use super::Deployment;
use crate::model::{FileKind, Module, Section};

/// A file with one of these words in its name is there to be copied.
const SAMPLES: [&str; 4] = ["example", "sample", "template", "dist"];

impl<'p> Module<'p> {
    /// The files that Terraform loads unasked when it runs in a folder, from the weakest to the strongest.
    pub(super) fn automatic_var_files(self, folder: &SourcePath) -> Vec<SourcePathBuf> {
        let mut files: Vec<_> =
            self.project().workspace.files_in(folder).iter().filter(|it| is_automatic(it)).cloned().collect();
        files.sort_by_key(|file| file.as_str().contains(".auto."));
        files
    }

    /// Those that `iacfix.toml` or `--var-file` gives this root.
    pub(super) fn declared_deployments(self, plain: &Deployment) -> Vec<Deployment> {
        let declared = self.project().survey.declared.iter().filter(|declared| match &declared.root {
            Some(root) => root == self.path(),
            None => declared.var_files.is_empty() || declared.var_files.iter().any(|file| self.fits(file)),
        });
        let with = |var_files: &[SourcePathBuf], workspace: &Option<String>| Deployment {
            var_files: [&plain.var_files, var_files].concat(),
            workspace: workspace.clone(),
            ..plain.clone()
        };
        declared.map(|declared| with(&declared.var_files, &declared.workspace)).collect()
    }

    pub(super) fn deployments_by_var_file(self, plain: &Deployment) -> Vec<Deployment> {
        let all = &self.project().survey.listing(self.project().workspace).var_files;
        let own: Vec<_> = all.iter().filter(|file| self.is_near(file) && self.fits(file)).collect();
        let deployment = |&file: &&SourcePathBuf| {
            // Files that share no variable with this one are layers, such as `common.tfvars`, not other deployments.
            let keys = self.keys_of(file);
            let layers =
                own.iter().map(|other| self.keys_of(other)).filter(|others| !others.iter().any(|it| keys.contains(it)));
            let mut unsettled: Vec<_> = layers.flatten().map(str::to_owned).collect();
            unsettled.sort();
            unsettled.dedup();
            Deployment {
                var_files: [&plain.var_files[..], std::slice::from_ref(file)].concat(),
                unsettled,
                ..plain.clone()
            }
        };
        own.iter().take(super::MAX_DEPLOYMENTS).map(deployment).collect()
    }

    /// Beside the root, in a folder below it, or in one beside it that belongs to no other module.
    fn is_near(self, file: &SourcePath) -> bool {
        let is_beside = || self.path().parent().is_some_and(|parent| file.starts_with(parent));
        if !file.starts_with(self.path()) && !is_beside() || is_sample(file) {
            return false;
        }
        let folders = &self.project().survey.listing(self.project().workspace).module_folders;
        match ancestry(folder_of(file)).find(|folder| folders.contains(folder.as_str())) {
            Some(owner) => owner == self.path() && !(is_automatic(file) && folder_of(file) == owner),
            None => self.required_variables().all(|name| self.keys_of(file).contains(&name)),
        }
    }

    /// Terraform only warns of a variable that is not declared, so a few are allowed.
    fn fits(self, file: &SourcePath) -> bool {
        let keys = self.keys_of(file);
        let declared = keys.iter().filter(|name| self.declaration(Section::Variable, "", name).is_some()).count();
        declared > 0 && 2 * declared >= keys.len()
    }

    fn keys_of(self, file: &SourcePath) -> Vec<&'p str> {
        self.project().file(file).outline.declarations.iter().map(|entry| &*entry.address).collect()
    }

    pub(super) fn sets(self, files: &[SourcePathBuf], variable: &str) -> bool {
        files.iter().any(|file| self.keys_of(file).contains(&variable))
    }

    pub(super) fn required_variables(self) -> impl Iterator<Item = &'p str> {
        let required =
            self.sites(Section::Variable).filter(|it| it.block().is_some_and(|it| it.attribute("default").is_none()));
        required.map(|variable| variable.name())
    }
}

pub fn is_sample(file: &SourcePath) -> bool {
    file.file_name().unwrap_or("").split(['.', '-', '_']).any(|word| SAMPLES.contains(&word))
}

fn is_automatic(file: &SourcePath) -> bool {
    let name = || file.file_name().unwrap_or("").trim_end_matches(".json");
    FileKind::of(file) == Some(FileKind::Variables)
        && (name() == "terraform.tfvars" || name().ends_with(".auto.tfvars"))
}
