//! The fixes that one pass applies together.

use std::collections::{BTreeMap, HashSet};

use crate::{Change, Edit, Fix, ReadError, SourcePathBuf, Workspace};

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
        let by_file = || fix.edits.chunk_by(|a, b| a.path == b.path);
        let collides = |own: &[Edit]| {
            let Some(edits) = self.edits.get(&own[0].path) else { return false };
            own.iter().any(|edit| {
                let not_after = edits.range(..(edit.range.end + 1, 0, "")).rev();
                let mut near = not_after.take_while(|((_, end, _), _)| *end >= edit.range.start);
                near.any(|(_, other)| edit.collides_with(other))
            })
        };
        if fix.claims.iter().any(|claim| self.claims.contains(claim.as_str())) || by_file().any(collides) {
            return false;
        }
        self.claims.extend(fix.claims.iter().map(String::as_str));
        for own in by_file() {
            let placed = own.iter().map(|edit| ((edit.range.start, edit.range.end, edit.text.as_str()), edit));
            self.edits.entry(&own[0].path).or_default().extend(placed);
        }
        true
    }

    pub fn files(&self) -> impl Iterator<Item = &'f SourcePathBuf> {
        self.edits.keys().copied()
    }

    pub fn changes(&self, workspace: &Workspace) -> Vec<Change> {
        self.files().filter_map(|path| self.change(path, workspace)).collect()
    }

    /// `None` if the file can't be read, or the edits don't fit it.
    pub fn change(&self, path: &SourcePathBuf, workspace: &Workspace) -> Option<Change> {
        let before = match workspace.document(path).and_then(|document| document.shared_text()) {
            Err(ReadError::Missing) => None,
            text => Some(text.ok()?),
        };
        Change::new(path.clone(), before, &Vec::from_iter(self.edits.get(path)?.values().copied()))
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
        let changes = Batch::of(&fixes).changes(&Workspace::new(Memory::from_iter([("f", "[]")])));
        assert_eq!(&*changes[0].after, "[a,b,c,]");
    }
}
