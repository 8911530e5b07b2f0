//! A file as people really save it gets the same fix as a clean one, and keeps its form.

use std::path::Path;

use crate::fixture;
use crate::project::{Files, Project, assert_same_files};

const SOURCES: [&str; 9] = ["tf", "tofu", "ts", "mts", "cts", "js", "mjs", "cjs", "go"];

/// Puts `text` into a form. `input` is the same file before any fix.
type Form = fn(text: &str, input: &str) -> String;

#[test]
fn crlf() {
    assert_form_is_kept(|text, _| text.replace("\r\n", "\n").replace('\n', "\r\n"));
}

#[test]
fn byte_order_mark() {
    assert_form_is_kept(|text, _| format!("\u{feff}{}", text.trim_start_matches('\u{feff}')));
}

#[test]
fn no_final_newline() {
    assert_form_is_kept(|text, _| text.trim_end_matches(['\r', '\n']).to_owned());
}

#[test]
fn tabs() {
    assert_form_is_kept(|text, input| {
        let spaces = |line: &str| line.len() - line.trim_start_matches(' ').len();
        // One space is the margin of a block comment, not a level.
        let step = input.lines().map(spaces).filter(|&width| width > 1).min();
        let Some(step) = step.filter(|_| !input.contains("\n\t")) else { return text.to_owned() };
        let retab = |line: &str| "\t".repeat(spaces(line) / step) + &line[spaces(line) / step * step..];
        text.split_inclusive('\n').map(retab).collect()
    });
}

/// Fixing the files and putting them into the form give the same result in either order.
fn assert_form_is_kept(form: Form) {
    fixture::for_each(|fixture| {
        let input = in_form(form, &fixture.input, &fixture.input);
        let (clean, project) = (fixture.project(), Project::new(&fixture.rule, &input));
        let findings = |project: &Project| -> Vec<_> {
            project.findings().into_iter().map(|found| (found.path, found.line, found.kind, found.fix)).collect()
        };
        assert_eq!(findings(&project), findings(&clean));

        let written = project.write();
        assert_same_files(
            &Project::new(&fixture.rule, &input).apply_diff(),
            &written,
            "the patch differs from --write",
        );
        let expected = in_form(form, &clean.write(), &fixture.input);
        assert_same_files(
            &new_files_as_words(written, &input),
            &new_files_as_words(expected, &input),
            "the fix differs",
        );
    });
}

fn in_form(form: Form, files: &Files, input: &Files) -> Files {
    let is_source = |path: &Path| SOURCES.iter().any(|&extension| path.extension() == Some(extension.as_ref()));
    let mut files = files.clone();
    for (path, bytes) in files.iter_mut().filter(|(path, _)| is_source(path)) {
        if let Some(input) = input.get(path) {
            *bytes = form(str::from_utf8(bytes).unwrap(), str::from_utf8(input).unwrap()).into();
        }
    }
    files
}

/// A file that a fix creates has no form to keep.
fn new_files_as_words(mut files: Files, input: &Files) -> Files {
    for (_, bytes) in files.iter_mut().filter(|(path, _)| !input.contains_key(*path)) {
        *bytes = str::from_utf8(bytes).unwrap().split_whitespace().collect::<Vec<_>>().join("\n").into();
    }
    files
}
