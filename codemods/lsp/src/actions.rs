//! Code actions: a finding's fix, a comment that ignores it, and every fix that changes nothing deployed.

use std::collections::BTreeMap;

use iacfix_engine::{Change, Impact, LineIndex, Replacement, SourcePathBuf, UNUSED_IGNORE};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CreateFile, DocumentChangeOperation, DocumentChanges, OneOf,
    ResourceOp, TextDocumentEdit, TextEdit, WorkspaceEdit,
};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::client::Client;
use crate::ignore_comment;
use crate::places::Places;
use crate::session::{Document, Session, Shown};

const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.iacfix");
pub const KINDS: [CodeActionKind; 2] = [CodeActionKind::QUICKFIX, FIX_ALL];

/// The answer to one request.
pub struct Offer<'a> {
    session: &'a Session,
    client: &'a Client,
    params: &'a CodeActionParams,
    document: &'a Document,
    places: Places<'a>,
}

impl<'a> Offer<'a> {
    pub fn new(session: &'a Session, client: &'a Client, params: &'a CodeActionParams) -> Option<Self> {
        let document = session.document(&params.text_document.uri)?;
        Some(Self { session, client, params, document, places: Places::new(session, document) })
    }

    pub fn is_possible(document: &Document, params: &CodeActionParams) -> bool {
        at_cursor(document, params).next().is_some() || wants_fix_all(document, params)
    }

    pub fn actions(mut self) -> Vec<CodeAction> {
        let (document, params) = (self.document, self.params);
        let mut actions: Vec<_> = at_cursor(document, params).filter_map(|shown| self.fix(shown)).collect();
        actions.extend(at_cursor(document, params).filter_map(|shown| self.ignore(shown)));
        actions.extend(wants_fix_all(document, params).then(|| self.fix_all()).flatten());
        actions
    }

    fn fix(&mut self, shown: &Shown) -> Option<CodeAction> {
        let fix = shown.finding.fix.as_ref()?;
        let edit = |Replacement { path, start, end, text }: &Replacement| {
            (path.clone(), TextEdit::new(self.places.range(path, *start, *end), text.clone()))
        };
        let edits = fix.edits.iter().map(edit).collect();
        // The impact comes first, because menus cut long titles short.
        let title = format!("Fix (impact {}): {}", fix.impact, shown.finding.help.trim_end_matches('.'));
        // Editors apply a preferred fix without showing its title.
        Some(CodeAction { is_preferred: Some(fix.impact == Impact::None), ..self.quick_fix(title, shown, edits)? })
    }

    fn ignore(&mut self, shown: &Shown) -> Option<CodeAction> {
        let rule = Some(shown.finding.rule).filter(|rule| *rule != UNUSED_IGNORE.id)?;
        let (path, lines) = (&self.document.target, LineIndex::new(self.document.text.as_str()));
        let line = shown.diagnostic.range.start.line as usize + 1;
        let (at, comment) = ignore_comment::for_position(path, &lines, line, rule)?;
        let edit = TextEdit::new(self.places.range_of_bytes(path, at..at), comment);
        self.quick_fix(format!("Ignore {rule} here"), shown, vec![(path.clone(), edit)])
    }

    fn fix_all(&mut self) -> Option<CodeAction> {
        let changes = self.session.fix_all(self.document).ok()?.changes;
        let edits = changes.iter().flat_map(|change| self.changed_lines(change)).collect();
        let title = "Fix all that changes nothing deployed (impact none)".to_owned();
        Some(CodeAction { title, kind: Some(FIX_ALL), edit: Some(self.workspace_edit(edits)?), ..Default::default() })
    }

    fn quick_fix(&self, title: String, shown: &Shown, edits: Vec<(SourcePathBuf, TextEdit)>) -> Option<CodeAction> {
        Some(CodeAction {
            title,
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![shown.diagnostic.clone()]),
            edit: Some(self.workspace_edit(edits)?),
            ..CodeAction::default()
        })
    }

    /// Replacing the whole text would move the cursor, and lose marks and folds.
    fn changed_lines(&mut self, change: &Change) -> Vec<(SourcePathBuf, TextEdit)> {
        let before = change.before.as_deref().unwrap_or("");
        let [old, new] = [before, &change.after]
            .map(|text| Vec::from_iter(text.trim_start_matches('\u{feff}').split_inclusive('\n')));
        let lines = LineIndex::new(before);
        let offset = |line: usize| if line < old.len() { lines.line(line + 1).start } else { before.len() };
        let hunks = capture_diff_slices(Algorithm::Patience, &old, &new).into_iter().map(|op| op.as_tag_tuple());
        let edit = |(_, from, to): (DiffTag, std::ops::Range<usize>, std::ops::Range<usize>)| {
            let range = self.places.range_of_bytes(&change.path, offset(from.start)..offset(from.end));
            (change.path.clone(), TextEdit::new(range, new[to].concat()))
        };
        hunks.filter(|(tag, ..)| *tag != DiffTag::Equal).map(edit).collect()
    }

    /// `None` if there is nothing to do, or the editor could do only part of it.
    fn workspace_edit(&self, edits: Vec<(SourcePathBuf, TextEdit)>) -> Option<WorkspaceEdit> {
        let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
        edits.into_iter().for_each(|(path, edit)| by_file.entry(path).or_default().push(edit));
        if by_file.is_empty() || !self.client.creates_files() && by_file.keys().any(|path| !self.places.exists(path)) {
            return None;
        }
        if !self.client.takes_versioned_edits() {
            let changes = by_file.into_iter().map(|(path, edits)| (self.places.file(&path).uri, edits));
            return Some(WorkspaceEdit::new(changes.collect()));
        }
        let mut operations = Vec::new();
        for (path, edits) in by_file {
            let text_document = self.places.file(&path);
            if !self.places.exists(&path) {
                let create = CreateFile { uri: text_document.uri.clone(), options: None, annotation_id: None };
                operations.push(DocumentChangeOperation::Op(ResourceOp::Create(create)));
            }
            let edits = edits.into_iter().map(OneOf::Left).collect();
            operations.push(DocumentChangeOperation::Edit(TextDocumentEdit { text_document, edits }));
        }
        Some(WorkspaceEdit { document_changes: Some(DocumentChanges::Operations(operations)), ..Default::default() })
    }
}

/// The findings on the lines of the request, if it wants quick fixes.
fn at_cursor<'d>(document: &'d Document, params: &CodeActionParams) -> impl Iterator<Item = &'d Shown> {
    let is_wanted = asks_for(params, &CodeActionKind::QUICKFIX).unwrap_or(true);
    let (first, last) = (params.range.start.line, params.range.end.line);
    let touches = move |it: &&Shown| it.diagnostic.range.start.line <= last && first <= it.diagnostic.range.end.line;
    document.shown.iter().filter(move |_| is_wanted).filter(touches)
}

/// Unasked, it is offered beside a finding that it would fix.
fn wants_fix_all(document: &Document, params: &CodeActionParams) -> bool {
    let is_harmless = |shown: &Shown| shown.finding.fix.as_ref().is_some_and(|fix| fix.impact == Impact::None);
    asks_for(params, &FIX_ALL).unwrap_or_else(|| at_cursor(document, params).any(is_harmless))
}

/// `None` if the request names no kinds. `source` asks for `source.fixAll` too.
fn asks_for(params: &CodeActionParams, kind: &CodeActionKind) -> Option<bool> {
    let includes = |asked: &CodeActionKind| format!("{}.", kind.as_str()).starts_with(&format!("{}.", asked.as_str()));
    params.context.only.as_ref().filter(|only| !only.is_empty()).map(|only| only.iter().any(includes))
}
