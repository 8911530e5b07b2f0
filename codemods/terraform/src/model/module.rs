//! The handle to a module, and what it declares.

use std::ptr::from_ref;

use iacfix_engine::SourcePath;

use super::declaration::parts_of;
use super::folder::{Folder, Place};
use super::reads::Memo;
use super::{Block, Deployment, File, Project, Section, Site, Value, identified_by};

/// Modules that each call the next twice have exponentially many instances.
pub(super) const MAX_INSTANCES: usize = 50_000;

#[derive(Clone, Copy)]
pub struct Module<'p>(&'p Instance<'p>);

identified_by!(Module, |module| module.address());

struct Instance<'p> {
    project: &'p Project<'p>,
    folder: &'p Folder<'p>,
    role: Role<'p>,
    outputs: Memo<Value<'p>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role<'p> {
    /// It stands for any caller, or for any deployment if it is a root.
    Open,
    Deployed(&'p Deployment),
    /// With a key, one instance of a repeated call.
    Called {
        call: Site<'p>,
        key: Option<&'p str>,
    },
    /// A file of Terragrunt's, as it is read for this unit.
    Terragrunt {
        unit: &'p SourcePath,
    },
}

impl<'p> Project<'p> {
    pub(super) fn module(&'p self, folder: &'p Folder<'p>, role: Role<'p>) -> Module<'p> {
        let new = || Module(self.keep(Instance { project: self, folder, role, outputs: Memo::default() }));
        *self.modules.borrow_mut().entry((from_ref(folder).addr(), role)).or_insert_with(new)
    }
}

impl<'p> Module<'p> {
    pub fn project(self) -> &'p Project<'p> {
        self.0.project
    }

    pub fn path(self) -> &'p SourcePath {
        self.0.folder.path
    }

    pub fn role(self) -> Role<'p> {
        self.0.role
    }

    /// The same folder as the root of a deployment.
    pub fn deployed(self, deployment: &'p Deployment) -> Self {
        self.project().module(self.0.folder, Role::Deployed(deployment))
    }

    pub fn files(self) -> impl DoubleEndedIterator<Item = &'p File<'p>> {
        self.0.folder.files.iter().copied()
    }

    /// Whether any of its files has this text.
    pub fn holds(self, text: &str) -> bool {
        let finder = memchr::memmem::Finder::new(text);
        self.files().any(|file| finder.find(file.text.as_bytes()).is_some())
    }

    pub fn all_sites(self) -> impl Iterator<Item = Site<'p>> {
        self.sites_at(&self.0.folder.places)
    }

    pub fn sites(self, section: Section) -> impl Iterator<Item = Site<'p>> {
        let places = match section {
            Section::Module => self.0.folder.of_type(section, "module"),
            Section::Output | Section::Variable => self.0.folder.of_type(section, ""),
            _ => &self.0.folder.places,
        };
        self.sites_at(places).filter(move |site| site.section() == section)
    }

    pub(super) fn sites_in(self, file: &SourcePath) -> Vec<Site<'p>> {
        self.all_sites().filter(|site| site.file.path.as_str() == file.as_str()).collect()
    }

    pub fn sites_of_type(self, section: Section, type_name: &'p str) -> impl Iterator<Item = Site<'p>> {
        self.sites_at(self.0.folder.of_type(section, type_name))
    }

    /// The resources of these types, in any of the module's files.
    pub fn resources(self, types: &[&'p str]) -> Vec<Block<'p>> {
        types.iter().flat_map(|name| self.sites_of_type(Section::Resource, name)).filter_map(Site::block).collect()
    }

    pub fn declaration(self, section: Section, type_name: &str, name: &str) -> Option<Site<'p>> {
        self.0.folder.find((section, type_name, name)).map(|place| self.site(place))
    }

    /// Every declaration with this address, of which keywords such as `terraform` can have several.
    pub fn declared(self, address: &str) -> impl Iterator<Item = Site<'p>> + use<'p> {
        let first = self.0.folder.find(parts_of(address)).map(|place| self.site(place));
        let is_keyword = |first: &Site| first.section() == Section::Other;
        let all = first.filter(is_keyword).into_iter().flat_map(move |first| {
            self.sites_of_type(Section::Other, first.type_name()).filter(move |site| site.name() == first.name())
        });
        first.filter(|first| !is_keyword(first)).into_iter().chain(all)
    }

    /// The declarations that may refer to this address.
    pub fn mentioning(self, address: &str) -> impl Iterator<Item = Site<'p>> + use<'p> {
        self.0.folder.mentioning(address).map(move |place| self.site(place))
    }

    /// The `backend` or `cloud` block, which only a root has.
    pub fn backend(self) -> Option<Block<'p>> {
        let settings = self.declared("terraform").filter(|site| site.holds("backend") || site.holds("cloud"));
        settings.filter_map(Site::block).find_map(|block| block.block("backend").or_else(|| block.block("cloud")))
    }

    /// Equality, for handles that the compiler doesn't know to be of one project.
    pub(super) fn is(self, other: Module) -> bool {
        std::ptr::addr_eq(self.0, other.0)
    }

    /// Whether two handles can stand for the same instance.
    pub fn overlaps(self, other: Module) -> bool {
        self.is(other)
            || std::ptr::addr_eq(self.0.folder, other.0.folder)
                && match (self.role(), other.role()) {
                    (Role::Called { call: a, key: a_key }, Role::Called { call: b, key: b_key }) => {
                        a.is(b) && a_key.zip(b_key).is_none_or(|(a, b)| a == b)
                    }
                    _ => true,
                }
    }

    /// Tells handles apart.
    pub(super) fn address(self) -> usize {
        from_ref(self.0).addr()
    }

    pub(super) fn folder(self) -> &'p Folder<'p> {
        self.0.folder
    }

    pub(super) fn outputs_memo(self) -> &'p Memo<Value<'p>> {
        &self.0.outputs
    }

    pub(super) fn site(self, (file, declaration): Place<'p>) -> Site<'p> {
        Site { module: self, file, declaration, bindings: None }
    }

    fn sites_at(self, places: &'p [Place<'p>]) -> impl Iterator<Item = Site<'p>> + use<'p> {
        places.iter().map(move |&place| self.site(place))
    }
}
