//! `terraform_remote_state`: the root whose backend provably keeps that state.

use iacfix_engine::{SourcePathBuf, folder_of};

use crate::model::{Block, Module, Project, Reference, Section, Site, Value};

pub const REMOTE_STATE: &str = "terraform_remote_state";

/// For each backend, the settings that together name one state.
const ADDRESSES: [(&str, &[&str]); 5] = [
    ("s3", &["bucket", "key"]),
    ("gcs", &["bucket", "prefix"]),
    ("azurerm", &["storage_account_name", "container_name", "key"]),
    ("consul", &["address", "path"]),
    ("http", &["address"]),
];

impl<'p> Reference<'p> {
    pub(super) fn outputs_of_state(self) -> Option<Value<'p>> {
        let is_state = (self.type_name, self.attribute) == (REMOTE_STATE, Some("outputs"));
        let (project, root) = (self.module.project(), is_state.then(|| self.instance()?.state_owner())??);
        // The state may be older than the source, so an output that is not declared is not a failure.
        let Value::Map(outputs) = root.outputs() else { return None };
        Some(project.map(outputs.entries.to_vec(), Some(project.rest_of_unknown(project.reference(self)))))
    }
}

impl<'p> Block<'p> {
    /// The one root that writes the state which this data source reads.
    pub fn state_owner(self) -> Option<Module<'p>> {
        let (project, config) = (self.module().project(), self.evaluate("config"));
        let backend = self.evaluate("backend").known()?;
        if backend == "local" {
            let path = project.path_in_project(config.get("path")?, self.module())?;
            let root = project.open_module(folder_of(&path));
            let is_default = path.file_name() == Some("terraform.tfstate") && root.backend().is_none();
            return (is_default && root.files().next().is_some()).then_some(root);
        }
        project.root_keeping(&backend, |name| config.get(name))
    }
}

impl<'p> Project<'p> {
    fn root_keeping(&'p self, backend: &str, setting: impl Fn(&str) -> Option<Value<'p>>) -> Option<Module<'p>> {
        let settings = ADDRESSES.iter().find(|(name, _)| *name == backend)?.1;
        let wanted: Vec<_> = settings.iter().map(|name| setting(name)?.known()).collect::<Option<_>>()?;
        let keeps_it = |root: &Module<'p>| {
            let has = |own: Block<'p>| {
                settings.iter().zip(&wanted).all(|(name, it)| own.evaluate(name).known().as_ref() == Some(it))
            };
            root.backend().is_some_and(|own| own.label() == Some(backend) && has(own))
        };
        // Hundreds of roots may share a key, so no more of them are opened than it takes to tell.
        let files = self.survey.files_holding(&format!("\"{}\"", wanted.last()?), self.workspace);
        let has_settings =
            |file: &&SourcePathBuf| self.file(file).outline.declarations.iter().any(|it| &*it.address == "terraform");
        let mut owners =
            files.into_iter().filter(has_settings).map(|file| self.open_module(folder_of(file))).filter(keeps_it);
        let owner = owners.next()?;
        owners.all(|other| other == owner).then_some(owner)
    }
}

impl<'p> Module<'p> {
    /// Whether `terraform_remote_state` or a Terragrunt `dependency` may lead to its outputs.
    pub fn may_be_read_by_state(self) -> bool {
        let is_found = |own: Block<'p>| {
            own.label().and_then(|kind| self.project().root_keeping(kind, |name| Some(own.evaluate(name)))).is_some()
        };
        !self.terragrunt_units().is_empty()
            || self.project().has_text(REMOTE_STATE)
                && self.backend().map_or_else(|| self.callers().is_empty(), is_found)
    }

    /// The roots whose states this module reads, whatever its inputs.
    pub fn state_owners(self) -> Vec<Self> {
        self.sites_of_type(Section::Data, REMOTE_STATE).filter_map(|state| state.block()?.state_owner()).collect()
    }
}

impl<'p> Site<'p> {
    /// The declarations in other roots that may read this output through its state.
    pub fn remote_readers(self) -> Vec<Self> {
        let project = self.module.project();
        if self.section() != Section::Output || !project.has_text(REMOTE_STATE) {
            return Vec::new();
        }
        let mut readers = project.sites_holding(&format!("outputs.{}", self.name())).to_vec();
        readers.retain(|reader| reader.module.path() != self.module.path());
        readers
    }
}
