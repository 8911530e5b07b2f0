//! The fixes that one pass applies together.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use crate::edit::splice;
use crate::{Change, Edit, Fix, Job, ReadError, SourcePath, SourcePathBuf, Sources};

/// An edit's start, end and text: the order in which edits are written.
type Place<'f> = (usize, usize, &'f str);

#[derive(Default)]
pub(crate) struct Batch<'f> {
    edits: BTreeMap<&'f SourcePathBuf, BTreeMap<Place<'f>, &'f Edit>>,
    claims: HashSet<&'f str>,
}

impl<'f> Batch<'f> {
    pub fn of(fixes: impl IntoIterator<Item = &'f Fix>) -> Self {
        let mut batch = Self::default();
        for fix in fixes {
            batch.admit(fix);
        }
        batch
    }

    /// Adds a fix, unless it collides with one that is here. Identical edits count once.
    pub fn admit(&mut self, fix: &'f Fix) -> bool {
        let collides = |edit: &Edit| {
            let near = self.edits.get(&edit.path).into_iter().flat_map(|edits| {
                let not_after = edits.range(..(edit.range.end + 1, 0, "")).rev();
                not_after.take_while(|((_, end, _), _)| *end >= edit.range.start)
            });
            near.map(|(_, other)| other).any(|other| edit.collides_with(other))
        };
        if fix.claims.iter().any(|claim| self.claims.contains(claim.as_str())) || fix.edits.iter().any(collides) {
            return false;
        }
        self.claims.extend(fix.claims.iter().map(String::as_str));
        for edit in &fix.edits {
            self.edits.entry(&edit.path).or_default().insert((edit.range.start, edit.range.end, &edit.text), edit);
        }
        true
    }

    pub fn edits_in(&self, path: &SourcePathBuf) -> impl Iterator<Item = &'f Edit> {
        self.edits.get(path).into_iter().flat_map(|edits| edits.values().copied())
    }

    /// The new text of each file, or the files that the batch would damage.
    pub fn guarded_changes(&self, job: &Job, sources: &dyn Sources) -> Result<Vec<Change>, Vec<SourcePathBuf>> {
        let guard = |path: &SourcePathBuf| {
            let change = self.change(path, sources)?;
            let before = change.before.as_deref().unwrap_or("");
            let breaks = |language: &dyn crate::Language| language.adds_syntax_error(path, before, &change.after);
            (!job.language_of(path).is_some_and(breaks)).then_some(change)
        };
        let files: Vec<_> = self.edits.keys().copied().collect();
        let results: Vec<_> = files.par_iter().map(|&path| guard(path).ok_or_else(|| path.clone())).collect();
        let damaged: Vec<_> = results.iter().filter_map(|result| result.as_ref().err().cloned()).collect();
        if damaged.is_empty() { Ok(results.into_iter().flatten().collect()) } else { Err(damaged) }
    }

    pub fn changes(&self, sources: &dyn Sources) -> Vec<Change> {
        self.edits.keys().filter_map(|path| self.change(path, sources)).collect()
    }

    fn change(&self, path: &SourcePathBuf, sources: &dyn Sources) -> Option<Change> {
        let before = current_text(path, sources).ok()?;
        let after = splice(before.as_deref().unwrap_or(""), self.edits_in(path))?;
        Some(Change { path: path.clone(), before, after: after.into() })
    }
}

fn current_text(path: &SourcePath, sources: &dyn Sources) -> Result<Option<Arc<str>>, ReadError> {
    match sources.text(path) {
        Err(ReadError::Missing) => Ok(None),
        text => Ok(Some(text?.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Impact, Memory};

    #[test]
    fn items_share_an_offset_and_other_insertions_do_not() {
        let item = |text| Edit::insert_item("f", 1, text);
        let fixes = [vec![item("b,")], vec![item("c,"), item("a,")], vec![Edit::insert("f", 1, "d,")]];
        let fixes = fixes.map(|edits| Fix::new(Impact::None, edits));
        let changes = Batch::of(&fixes).changes(&Memory::from_iter([("f", "[]")]));
        assert_eq!(&*changes[0].after, "[a,b,c,]");
    }
}
