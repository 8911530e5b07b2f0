//! The open files, and the projects that they are in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use iacfix_engine::{Impact, Outcome, Reported, SourcePath, SourcePathBuf};
use iacfix_project::analysis::single_file;
use iacfix_project::{Overrides, Project, Trust, locate};
use lsp_types::{Diagnostic, Url};

/// The methods that change something give the open files whose findings may differ for it.
pub struct Session {
    options: Overrides,
    /// They stand in for the working directory, for a file that is in no repository.
    folders: Vec<PathBuf>,
    /// By root. A project is kept while it has an open file, with all that has been read and parsed in it.
    projects: BTreeMap<PathBuf, Project>,
    documents: BTreeMap<Url, Document>,
}

pub struct Document {
    root: PathBuf,
    path: SourcePathBuf,
    /// The file that `path` names, once links are followed. Findings lie there.
    pub target: SourcePathBuf,
    pub version: i32,
    pub text: String,
    pub shown: Vec<Shown>,
}

/// A finding, as one open file shows it.
pub struct Shown {
    pub finding: Reported,
    pub diagnostic: Diagnostic,
}

impl Session {
    pub fn new(options: Overrides, folders: Vec<PathBuf>) -> Self {
        Self { options, folders, projects: BTreeMap::new(), documents: BTreeMap::new() }
    }

    /// Opens the file if need be. Text that has no path, such as a new tab's, is passed over.
    pub fn edit(&mut self, uri: &Url, version: i32, text: String) -> Vec<Url> {
        let Some(mut document) = self.documents.remove(uri).or_else(|| self.open(uri)) else { return Vec::new() };
        self.project(&document).workspace.set_text(&document.path, text.clone());
        (document.version, document.text) = (version, text);
        let others = self.open_in(&document.root);
        self.documents.insert(uri.clone(), document);
        others
    }

    pub fn close(&mut self, uri: &Url) -> Vec<Url> {
        let Some(closed) = self.documents.remove(uri) else { return Vec::new() };
        self.project(&closed).workspace.forget(&closed.path);
        let others = self.open_in(&closed.root);
        if others.is_empty() {
            self.projects.remove(&closed.root);
        } else if self.open_as(&closed, &closed.target).is_some() {
            return self.reload(&closed.root);
        }
        others
    }

    /// Has the projects that hold these files read again. What discovery skips, such as `.git`, doesn't count.
    pub fn reload_around(&mut self, files: &[Url]) -> Vec<Url> {
        let files: Vec<_> = files.iter().filter_map(|uri| uri.to_file_path().ok()).map(|it| real_path(&it)).collect();
        self.reload_where(|project| {
            let mut within = files.iter().filter_map(|file| project.tree().within(file));
            within.any(|path| project.discovery.why_skipped(&path).is_none())
        })
    }

    pub fn reload_outdated(&mut self) -> Vec<Url> {
        self.reload_where(|project| project.tree().is_outdated())
    }

    pub fn check(&self, document: &Document) -> Result<Outcome> {
        let project = self.project(document);
        let group = single_file(project, &document.path, &self.options)?;
        Ok(group.map(|group| group.check(project, &project.workspace, &())).unwrap_or_default())
    }

    /// Makes the fixes that change nothing deployed. Editors do this on saving, when nobody reads the fixes.
    pub fn fix_all(&self, document: &Document) -> Result<Outcome> {
        let (project, max_impact) = (self.project(document), Some(Impact::None));
        let group = single_file(project, &document.path, &Overrides { max_impact, ..self.options.clone() })?;
        let group = group.map(|group| group.sparing_uncommitted_edits(project));
        Ok(group.map(|group| group.fix(project, &project.workspace, &mut ())).unwrap_or_default())
    }

    pub fn document(&self, uri: &Url) -> Option<&Document> {
        self.documents.get(uri)
    }

    pub fn document_mut(&mut self, uri: &Url) -> Option<&mut Document> {
        self.documents.get_mut(uri)
    }

    pub fn project(&self, document: &Document) -> &Project {
        &self.projects[&document.root]
    }

    /// The open file, in the same project as `near`, whose text is that of `target`.
    pub fn open_as(&self, near: &Document, target: &SourcePath) -> Option<(&Url, &Document)> {
        let same = self.documents.iter().filter(|(_, open)| open.root == near.root && open.target == target);
        same.min_by_key(|(_, open)| open.path != near.path)
    }

    fn open(&mut self, uri: &Url) -> Option<Document> {
        // Other schemes have paths too, but hold another text: `git:` is a file at some commit.
        let file = uri.to_file_path().ok().filter(|_| uri.scheme() == "file")?;
        let (saved, unsaved) = split_at_disk(&file)?;
        let real = real_path(&file);
        let folder = self.folders.iter().filter(|folder| real.starts_with(folder)).min();
        let (root, within) = locate(saved, folder.map_or(real.parent()?, |folder| folder)).ok()?;
        let path = within.join_normalized(SourcePathBuf::from_path(unsaved)?);
        let target = self.projects.entry(root.clone()).or_insert_with_key(|root| load(root)).workspace.target(&path);
        Some(Document { root, path, target, version: 0, text: String::new(), shown: Vec::new() })
    }

    fn reload_where(&mut self, is_outdated: impl Fn(&Project) -> bool) -> Vec<Url> {
        let outdated = self.projects.iter().filter(|(_, project)| is_outdated(project));
        let roots: Vec<_> = outdated.map(|(root, _)| root.clone()).collect();
        roots.iter().flat_map(|root| self.reload(root)).collect()
    }

    /// Starting afresh is the one way to be rid of every stale listing and index, and costs no more than a run.
    fn reload(&mut self, root: &Path) -> Vec<Url> {
        let project = load(root);
        for document in self.documents.values_mut().filter(|document| document.root == root) {
            document.target = project.workspace.target(&document.path);
            project.workspace.set_text(&document.path, document.text.clone());
        }
        self.projects.insert(root.to_owned(), project);
        self.open_in(root)
    }

    fn open_in(&self, root: &Path) -> Vec<Url> {
        self.documents.iter().filter(|(_, document)| document.root == root).map(|(uri, _)| uri.clone()).collect()
    }
}

fn load(root: &Path) -> Project {
    Project::new(root.to_owned(), Trust::Trusted, BTreeSet::new())
}

/// The part of a path that exists, and the rest.
fn split_at_disk(path: &Path) -> Option<(&Path, &Path)> {
    let saved = path.ancestors().find(|part| part.exists())?;
    Some((saved, path.strip_prefix(saved).ok()?))
}

/// With the links among its folders followed. The file need not exist.
fn real_path(file: &Path) -> PathBuf {
    let real = || {
        let (saved, _) = split_at_disk(file.parent()?)?;
        Some(saved.canonicalize().ok()?.join(file.strip_prefix(saved).ok()?))
    };
    real().unwrap_or_else(|| file.to_owned())
}
