//! Which packages can meet which others' types.

use std::sync::{Arc, OnceLock, RwLock};

use iacfix_engine::{SourcePath, Workspace};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Modules, Program};

/// The imports among a project's folders, read as they are needed. No fix changes one, so one value serves a run.
///
/// Thousands of packages each see hundreds, so a folder goes by its number.
#[derive(Default)]
pub struct ImportGraph(RwLock<IndexMap<String, Arc<OnceLock<Imports>>, FxBuildHasher>>);

/// The project's folders that one folder imports.
#[derive(Default)]
struct Imports {
    built: Vec<usize>,
    /// By its tests, which nothing can import in turn.
    tested: Vec<usize>,
}

/// The folders whose types some code can meet.
pub struct Visible<'g> {
    graph: &'g ImportGraph,
    numbers: FxHashSet<usize>,
}

impl Visible<'_> {
    pub fn contains(&self, folder: &str) -> bool {
        self.graph.0.read().expect(UNPOISONED).get_index_of(folder).is_some_and(|it| self.numbers.contains(&it))
    }
}

const UNPOISONED: &str = "nothing panics under this lock";

impl ImportGraph {
    /// A folder's own, and all that it imports, however indirectly.
    pub fn visible_from(&self, folder: &SourcePath, modules: &Modules, workspace: &Workspace) -> Visible<'_> {
        let start = self.number(folder.as_str());
        let (mut numbers, mut queue) = (FxHashSet::from_iter([start]), vec![start]);
        while let Some(next) = queue.pop() {
            let slot = self.0.read().expect(UNPOISONED)[next].clone();
            let Imports { built, tested } = slot.get_or_init(|| self.read(next, modules, workspace));
            let imported = built.iter().chain(tested.iter().filter(|_| next == start));
            queue.extend(imported.filter(|&&imported| numbers.insert(imported)));
        }
        Visible { graph: self, numbers }
    }

    fn number(&self, folder: &str) -> usize {
        let mut folders = self.0.write().expect(UNPOISONED);
        folders.get_index_of(folder).unwrap_or_else(|| folders.insert_full(folder.to_owned(), Arc::default()).0)
    }

    fn read(&self, number: usize, modules: &Modules, workspace: &Workspace) -> Imports {
        let folder = self.0.read().expect(UNPOISONED).keys()[number].clone();
        let (program, from) = (Program::new(workspace), SourcePath::new(&folder));
        let (mut paths, mut imports) = (FxHashSet::default(), Imports::default());
        for file in program.paths_in(from).filter_map(|path| program.file(path).ok()) {
            let is_test = file.path.as_str().ends_with("_test.go");
            paths.extend(file.imports().map(|(_, path)| (is_test, path)));
        }
        for (is_test, path) in paths {
            let list = if is_test { &mut imports.tested } else { &mut imports.built };
            list.extend(modules.resolve(path, from).map(|folder| self.number(folder.as_str())));
        }
        imports
    }
}
