//! `--format sarif`: SARIF 2.1.0, for code-scanning services. Paths are relative to the project.

use std::collections::HashMap;
use std::ops::Range;

use iacfix_engine::{Edit, Kind, LineIndex, Reported, Rule, SourcePath};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::languages;
use crate::results::Results;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The text on disk of each file that a fix edits.
type Originals<'a> = HashMap<&'a SourcePath, LineIndex>;

pub fn render(results: &Results) -> String {
    let rules = languages::rules();
    let originals: Originals = (results.outcome.changes.iter())
        .map(|change| (&*change.path, LineIndex::new(change.before.as_deref().unwrap_or("").to_owned())))
        .collect();
    let findings: Vec<_> = results.outcome.findings.iter().map(|finding| result(finding, &rules, &originals)).collect();
    let notification = |(path, cause)| json!({ "level": "error", "message": message(&format!("{path}: {cause}")) });
    let errors: Vec<_> = results.errors().map(notification).collect();
    super::pretty(&json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "iacfix",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.iter().map(|&rule| descriptor(rule)).collect::<Vec<_>>(),
            } },
            "invocations": [{ "executionSuccessful": errors.is_empty(), "toolExecutionNotifications": errors }],
            "columnKind": "unicodeCodePoints",
            "results": findings,
        }],
    }))
}

fn descriptor(rule: &dyn Rule) -> Value {
    json!({
        "id": rule.id(),
        "shortDescription": { "text": rule.summary() },
        "fullDescription": { "text": rule.summary() },
        "help": { "text": rule.manual(), "markdown": rule.manual() },
        "defaultConfiguration": { "level": level(rule.kinds()[0]) },
        "properties": { "tags": rule.kinds() },
    })
}

fn result(finding: &Reported, rules: &[&dyn Rule], originals: &Originals) -> Value {
    let mut result = json!({
        "ruleId": finding.rule,
        "ruleIndex": rules.iter().position(|rule| rule.id() == finding.rule),
        "level": level(finding.kind),
        "message": message(&super::findings::paragraphs(finding).join("\n")),
        "locations": [{ "physicalLocation": {
            "artifactLocation": artifact(&finding.path),
            "region": region(&finding.source, &finding.range),
        } }],
        "partialFingerprints": { "iacfix/v1": finding.fingerprint },
        "properties": { "kind": finding.kind },
    });
    if let Some(fix) = &finding.fix {
        result["properties"]["impact"] = json!(fix.impact);
        let by_file = fix.edits.chunk_by(|a, b| a.path == b.path);
        let changes: Option<Vec<_>> = by_file.map(|edits| artifact_change(edits, originals)).collect();
        if let Some(changes) = changes.filter(|changes| !changes.is_empty()) {
            result["fixes"] = json!([{ "description": message(&finding.help), "artifactChanges": changes }]);
        }
    }
    result
}

fn artifact_change(edits: &[Edit], originals: &Originals) -> Option<Value> {
    let path = &edits[0].path;
    let text = originals.get(path.as_relative_path())?;
    let replacement =
        |edit: &Edit| json!({ "deletedRegion": region(text, &edit.range), "insertedContent": { "text": edit.text } });
    Some(
        json!({ "artifactLocation": artifact(path), "replacements": edits.iter().map(replacement).collect::<Vec<_>>() }),
    )
}

fn artifact(path: &SourcePath) -> Value {
    json!({ "uri": utf8_percent_encode(path.as_str(), ESCAPED_IN_URI).to_string(), "uriBaseId": "%SRCROOT%" })
}

fn region(text: &LineIndex, range: &Range<usize>) -> Value {
    let (start, end) = (text.position(range.start), text.position(range.end));
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
}

/// In a message, braces would make a placeholder and `[text](target)` a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](") })
}

fn level(kind: Kind) -> &'static str {
    match kind {
        Kind::Bug => "error",
        Kind::Hazard => "warning",
        Kind::Style => "note",
    }
}
