//! The last lines of a run: its errors, the fixes by impact, and what they would replace.

use std::collections::BTreeSet;

use iacfix_engine::Impact;

use crate::args::Args;
use crate::results::Results;
use crate::terminal::{BOLD, WARNING, error_line, harmless};

pub fn render(results: &Results, args: &Args) -> String {
    let errors: String = results.errors().map(|(path, message)| error_line(&format!("{path}: {message}"))).collect();
    let findings = &results.outcome.findings;
    let checked = count(results.files_checked, "file");
    match (findings.len(), results.files_checked, errors.is_empty()) {
        (0, 0, true) => "No Terraform, TypeScript, JavaScript or Go files to check.\n".to_owned(),
        (0, _, true) => format!("No findings in {checked}.\n"),
        (0, _, false) => errors,
        (found, ..) => {
            let headline = format!("{BOLD}{} in {checked} checked.{BOLD:#}\n", count(found, "finding"));
            errors + &headline + &fixes(results, args) + &replacements(results)
        }
    }
}

fn fixes(results: &Results, args: &Args) -> String {
    let findings = &results.outcome.findings;
    let impacts: Vec<_> = findings.iter().flat_map(|finding| &finding.fix).map(|fix| fix.impact).collect();
    let mut text = String::new();
    if !impacts.is_empty() {
        let tally = |impact| (impacts.iter().filter(|&&other| other == impact).count(), impact);
        let tallies = Impact::ALL.map(tally).into_iter().filter(|(number, _)| *number > 0);
        let by_impact = tallies.map(|(number, impact)| format!("{number} {impact}")).collect::<Vec<_>>().join(", ");
        let (number, files) = (impacts.len(), count(results.outcome.changes.len(), "file"));
        let action = if args.write { "Fixed" } else { "--write would fix" };
        let verified = if args.verify { ", verified with your toolchain" } else { "" };
        text += &format!("{action} {number} in {files}{verified}. By impact: {by_impact}.\n");
    }
    if findings.len() > impacts.len() {
        text += &format!("{} left to fix by hand.\n", findings.len() - impacts.len());
    }
    text
}

fn replacements(results: &Results) -> String {
    let findings = results.outcome.findings.iter();
    let replacing = findings.filter(|finding| finding.fix.as_ref().is_some_and(|fix| fix.impact == Impact::Replaces));
    let replaced: BTreeSet<_> = replacing.map(|finding| (results.shown(&finding.path), &finding.subject)).collect();
    if replaced.is_empty() {
        return String::new();
    }
    let line = |(path, subject): &(String, _)| format!("  {}\n", harmless(&format!("{subject} ({path})")));
    format!("{WARNING}Deploying these fixes replaces:{WARNING:#}\n{}", replaced.iter().map(line).collect::<String>())
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
