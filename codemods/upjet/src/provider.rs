//! What a rule is given, and the one reading of a provider's files.
//!
//! They are too many to keep, and which ones use a field can't be asked before the fields are known. So the types
//! files are read first, and kept. Each other file is then searched for declarations and uses at once.

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock};

use iacfix_engine::{FileError, Report, SourcePath, SourcePathBuf, Workspace, sift};

use crate::api::{Api, Choice, Field, in_groups_of, is_types_file};
use crate::go::{ImportGraph, Modules, source_folders};
use crate::optional::{Mentions, Repair, Targets, repairs};

pub struct Provider<'a> {
    pub workspace: &'a Workspace,
    /// The files to check.
    pub files: &'a BTreeSet<SourcePathBuf>,
    pub choice: &'a Choice<'a>,
    pub index: &'a Index,
}

/// What no fix can outdate, kept for the later passes of the fix loop.
#[derive(Default)]
pub struct Index {
    reading: Mutex<Option<Reading>>,
    mentions: Mentions,
    modules: OnceLock<Modules>,
    imports: ImportGraph,
}

struct Reading {
    /// How many files were read. A unit can only grow.
    count: usize,
    /// Those that may declare a chosen field.
    declaring: Vec<SourcePathBuf>,
    errors: Vec<FileError>,
    /// How many files had pending changes before the first pass.
    changed_at_start: usize,
    /// The declaring files of the groups that had any field left in the last pass. No fix adds one.
    unsettled: Vec<SourcePathBuf>,
}

type FoundFields = (Vec<Field>, Vec<FileError>);

impl Provider<'_> {
    /// The chosen fields that are not yet pointers everywhere.
    pub fn chosen_fields(&self, report: &mut Report) -> Vec<Field> {
        let remembered = || self.index.reading.lock().expect("nothing panics under this lock");
        let known = remembered().take().filter(|reading| reading.count == self.files.len());
        let (mut reading, found) = known.map_or_else(|| self.read(), |reading| (reading, None));
        // The fix loop may start again from the beginning.
        let is_later_pass = self.workspace.changes().count() > reading.changed_at_start;
        let files = if is_later_pass { &reading.unsettled } else { &reading.declaring };
        let (fields, errors) = found.unwrap_or_else(|| self.api().chosen_fields(files));
        reading.unsettled = in_groups_of(&fields, files);
        report.errors.extend(reading.errors.iter().cloned().chain(errors));
        *remembered() = Some(reading);
        fields
    }

    /// The repair of each field, in order.
    pub fn make_optional(&self, fields: &[Field]) -> Vec<Repair> {
        if fields.is_empty() {
            return Vec::new();
        }
        let find_modules = || Modules::above(&source_folders(&self.workspace.all_files()), self.workspace);
        let Index { mentions, modules, imports, .. } = self.index;
        repairs(fields, mentions, modules.get_or_init(find_modules), imports, self.workspace)
    }

    /// Also gives the fields, if the types files were enough to find them.
    fn read(&self) -> (Reading, Option<FoundFields>) {
        let (workspace, mut report) = (&self.workspace.unwatched(), Report::default());
        let (types, others): (Vec<_>, Vec<_>) = self.files.iter().partition(|path| is_types_file(path));
        let declaring = Mutex::new(Vec::new());
        let declaring_so_far = || declaring.lock().expect("nothing panics under this lock");
        let declares = |path: &SourcePath, bytes: &[u8]| {
            self.choice.may_be_declared_in(bytes).then(|| declaring_so_far().push(path.to_owned())).is_some()
        };

        sift(types, workspace, &mut report, |path, bytes| {
            declares(path, bytes);
            true
        });
        let expected = declaring_so_far().clone();
        let found = self.api().chosen_fields(&expected);

        let targets = Targets::new(&found.0);
        let is_needed = |path: &SourcePath, bytes: &[u8]| {
            declares(path, bytes)
                || !found.0.is_empty() && (targets.may_lead_to(path) || targets.are_mentioned_in(bytes))
        };
        self.index.mentions.rule_out(&targets, sift(others, workspace, &mut report, is_needed).dropped);

        let declaring = declaring_so_far().clone();
        let found = (declaring.len() == expected.len()).then_some(found);
        let (count, changed_at_start) = (self.files.len(), workspace.changes().count());
        (Reading { count, declaring, errors: report.errors, changed_at_start, unsettled: Vec::new() }, found)
    }

    fn api(&self) -> Api<'_> {
        Api { workspace: self.workspace, choice: self.choice }
    }
}
