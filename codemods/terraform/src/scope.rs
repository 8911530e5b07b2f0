//! Which modules to check so that every finding with a place in the named files is found.

use iacfix_engine::{FileError, Scope, SourcePathBuf, Unit, folder_of};

use crate::model::{FileKind, Module, Project, Site, closure, distinct, is_sample};

/// Fewer are not worth a search of the project for their callers.
const MANY_UNITS: usize = 32;

pub fn units<'p>(project: &'p Project<'p>, scope: &Scope) -> Vec<Unit> {
    if scope.whole_project {
        let files = scope.files.iter().filter(|it| FileKind::of(it) == Some(FileKind::Module));
        return weighed(Unit::group(files.cloned(), folder_of), project);
    }
    let named = distinct(scope.files.iter().flat_map(|file| project.modules_reading(file)));
    let tops = closure(named, |module| {
        project.outline_ahead(module.files_calling().iter().map(|file| folder_of(file)));
        module.callers().into_iter().map(|call| call.module).chain(module.state_owners())
    });
    let family = closure(tops, callees);
    Unit::group(family.into_iter().flat_map(Module::files).map(|file| file.path.to_owned()), folder_of)
}

/// The files of the modules that the named files call, and of those that the named Terragrunt units deploy.
pub fn deployed<'p>(project: &'p Project<'p>, scope: &Scope) -> Vec<SourcePathBuf> {
    let of_kind = |kind| scope.files.iter().filter(move |file| FileKind::of(file) == Some(kind));
    let named = distinct(of_kind(FileKind::Module).map(|file| project.open_module(folder_of(file))));
    let calls = named.into_iter().flat_map(Module::all_sites).filter(|site| scope.files.contains(site.file.path));
    let sources = of_kind(FileKind::Terragrunt).flat_map(|unit| project.modules_reading(unit));
    let modules = closure(distinct(calls.filter_map(callee).chain(sources)), callees);
    modules.into_iter().flat_map(Module::files).map(|file| file.path.to_owned()).collect()
}

/// A var file or a unit that can't be read fits no module, so its deployment would pass unchecked.
pub fn unreadable_inputs<'p>(project: &'p Project<'p>, scope: &Scope) -> Vec<FileError> {
    let is_input = |path: &&SourcePathBuf| FileKind::of(path) != Some(FileKind::Module) && !is_sample(path);
    let error = |path: &SourcePathBuf| {
        Some(FileError { path: path.clone(), message: project.file(path).refusal()?.to_owned() })
    };
    scope.files.iter().filter(is_input).filter_map(error).collect()
}

fn callees(module: Module) -> Vec<Module> {
    module.all_sites().filter_map(callee).collect()
}

fn callee(call: Site) -> Option<Module> {
    Some(call.module.project().open_module(&call.source_folder()?))
}

/// A module is checked once for each caller.
fn weighed(mut units: Vec<Unit>, project: &Project) -> Vec<Unit> {
    if units.len() > MANY_UNITS {
        units.iter_mut().for_each(|unit| unit.weight = project.files_calling(&unit.path).len() * unit.files.len());
    }
    units
}
