//! Any text has an outline whose parts are in order, and can be read without a panic.

use std::ops::Range;

use iacfix_grammars::{go, hcl};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestCaseResult;

use super::search;

/// Separated by `|`.
const SHARED: &str = "\n|\n|\r\n|\r| |\t|\"|\\|{|}|[|]|(|)|,|=|.|*|:|-|1|a|é|😀|\u{feff}|\0|//|/*|*/|...";
const HCL: &str = "#|${|%{|$${|~}|<<E\n|<<-E\n|\nE\n|<<|\\u00|?|=>|::|for |in |if |else|endif|endfor|1e|\
    a = |a = \"|resource \"a\" \"b\" {\n|\n}\n";
const GO: &str = "`|'|;|:=|package |import |type |var |const |func |struct {|map[|interface{|`json:\"|\
    type T struct {\n|func (t *T) F() {\n|\n}\n";

fn texts(own: &'static str) -> impl Strategy<Value = String> {
    vec(select(Vec::from_iter(SHARED.split('|').chain(own.split('|')))), 0..40).prop_map(|scraps| scraps.concat())
}

fn are_in_order(text: &str, parts: impl Iterator<Item = Range<usize>>) -> TestCaseResult {
    let mut end = 0;
    for part in parts {
        prop_assert!(part.start >= end && !part.is_empty() && text.get(part.clone()).is_some(), "{part:?}");
        end = part.end;
    }
    Ok(())
}

#[test]
fn hcl() {
    search("HCL outlines", 5000, texts(HCL), |text| {
        are_in_order(&text, hcl::outline(&text, 0..text.len()).map(|entry| entry.span))?;
        for entry in hcl::outline(&text, 0..text.len()) {
            are_in_order(&text, entry.words.iter().filter(|word| !word.is_empty()).cloned())?;
            are_in_order(
                &text,
                entry.body.iter().flat_map(|body| hcl::outline(&text, body.clone())).map(|it| it.span),
            )?;
            if let Ok(item) = entry.parse(&text) {
                prop_assert!(entry.span.start <= item.span().start && item.span().end <= entry.span.end);
            }
        }
        let ink = |text: &str| text.replace([' ', '\t', '\r'], "");
        prop_assert_eq!(ink(&hcl::align(&text)), ink(&text));
        _ = hcl::parse_template(&text);
        Ok(())
    });
}

#[test]
fn go() {
    search("Go outlines", 2000, texts(GO), |text| {
        are_in_order(&text, go::outline(&text).map(|declaration| declaration.range))?;
        for declaration in go::outline(&text) {
            _ = (declaration.names(&text), declaration.receiver(&text), iacfix_grammars::go::imports(&text).count());
            go::structs(&declaration, &text).iter().flat_map(|it| &it.fields).for_each(|it| _ = it.doc_comment(&text));
            // The quick check may refuse nothing that the parser accepts.
            prop_assert!(go::validate(&declaration, &text).is_ok() || declaration.parse(&text).is_err());
        }
        Ok(())
    });
}
