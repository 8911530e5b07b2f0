//! Every Terraform fixture again, written in ways that a partial view of the source would misread.

use std::collections::BTreeSet;
use std::path::PathBuf;

use iacfix_grammars::hcl::{self, Block, Expr, ExprKind, Item, TokenKind};
use serde_json::{Map, Value, json};

use crate::fixture::{self, Fixture};
use crate::project::{Files, Project, assert_same_files};

const MAIN: &str = "main.tf";
/// Two calls of one module do make two of each thing.
const ABOUT_TWINS: [&str; 3] = ["duplicate-resource", "s3-notification-conflict", "google-authoritative-iam"];

#[test]
fn a_resource_in_json_is_seen_and_not_rewritten() {
    for_each_resource(|source, block| {
        let document =
            json!({ "resource": { block.labels[0].as_str(): { block.labels[1].as_str(): body(block, source) } } });
        [(MAIN, without(source, block, "")), ("moved.tf.json", format!("{document:#}\n"))]
    });
}

#[test]
fn a_resource_in_an_override_is_seen_and_not_rewritten() {
    for_each_resource(|source, block| {
        let stub = format!("{} {{}}", &source[block.header.clone()]);
        [(MAIN, without(source, block, &stub)), ("moved_override.tf", format!("{}\n", &source[block.span.clone()]))]
    });
}

#[test]
fn a_decoy_in_another_region_changes_nothing() {
    for_each_source(|fixture, source| {
        let resources = Vec::from_iter(
            blocks(source).into_iter().filter(|it| it.name == "resource" && it.labels[0].starts_with("aws_")),
        );
        if source.contains("provider") || source.contains("region") {
            return;
        }
        // A decoy has the same names and refers to its own kind, so that only the provider tells the two apart.
        let rename = |text: String, it: &Block| {
            text.replace(
                &format!("{}.{}", it.labels[0], it.labels[1]),
                &format!("{}.decoy_{}", it.labels[0], it.labels[1]),
            )
        };
        let copy = |it: &Block| {
            let body = resources.iter().fold(source[it.body.clone()].trim().to_owned(), rename);
            format!("resource \"{}\" \"decoy_{}\" {{\nprovider = aws.far\n{body}\n}}\n", it.labels[0], it.labels[1])
        };
        let provider = |alias: &str, account: &str, region: &str| {
            format!("provider \"aws\" {{\n{alias}region = \"{region}\"\nallowed_account_ids = [\"{account}\"]\n}}\n")
        };
        let providers =
            provider("", "111111111111", "us-east-1") + &provider("alias = \"far\"\n", "222222222222", "eu-west-3");
        let plain = with(fixture, [("providers.tf", providers.clone())]);
        let beside = with(fixture, [("providers.tf", providers + &String::from_iter(resources.iter().map(copy)))]);
        let own =
            |project: &Project| BTreeSet::from_iter(subjects(project).into_iter().filter(|it| !it.contains("decoy_")));
        assert!(
            own(&beside).is_superset(&own(&plain))
                && (own(&beside) == own(&plain) || ABOUT_TWINS.contains(&&*fixture.rule)),
            "{:#?}",
            beside.findings()
        );
        settles(&beside);
    });
}

#[test]
fn a_module_gets_its_own_fix_or_none_however_it_is_called() {
    let switches = ["", "count = 0", "for_each = var.all", "lifecycle {\nenabled = var.on\n}"];
    for_each_source(|fixture, source| {
        // A root's variables, providers and outputs mean something else in a child.
        let is_root = ["variable \"", "provider \"", "output \""].iter().any(|it| source.contains(it));
        if is_root || ABOUT_TWINS.contains(&&*fixture.rule) {
            return;
        }
        let (alone, fixed) = (subjects(&fixture.project()), fixture.project().write());
        for switch in switches {
            let call =
                |name: &str, switch: &str| format!("module \"{name}\" {{\nsource = \"../child\"\n{switch}\n}}\n");
            let files = [
                ("child/main.tf", source.to_owned()),
                ("a/main.tf", call("first", switch)),
                ("b/main.tf", call("second", "")),
            ];
            let project = Project::new(
                &fixture.rule,
                &files.into_iter().map(|(path, text)| (path.into(), text.into())).collect(),
            );
            assert_eq!(subjects(&project), alone, "behind `{switch}`");
            let child = settles(&project).remove(&PathBuf::from("child/main.tf")).unwrap();
            assert!(
                child == source.as_bytes() || child == fixed[&PathBuf::from(MAIN)],
                "behind `{switch}`:\n{}",
                String::from_utf8_lossy(&child)
            );
        }
    });
}

#[test]
fn a_reference_that_is_spread_over_lines_is_moved_whole() {
    for_each_source(|fixture, source| {
        let spread = spread(source);
        let project = with(fixture, [(MAIN, spread.clone())]);
        assert_eq!(subjects(&project), subjects(&fixture.project()), "{spread}");
        settles(&project);
    });
}

/// Puts each argument that is a reference in parentheses, and breaks the line at every step where brackets allow it.
fn spread(source: &str) -> String {
    let is_reference = |value: &str| value.split('.').count() > 2 && value.split('.').all(hcl::is_identifier);
    let source = String::from_iter(source.lines().map(|line| match line.split_once(" = ") {
        Some((name, value)) if is_reference(value) => format!("{name} = ({value})\n"),
        _ => format!("{line}\n"),
    }));
    let (mut spread, mut open, mut done) = (String::new(), Vec::new(), 0);
    for hcl::Token { kind, span } in hcl::tokens(&source, 0..source.len()) {
        let is_step = &source[span.clone()] == "." && source[span.end..].starts_with(char::is_alphabetic);
        match kind {
            TokenKind::Open => open.push(&source[span]),
            TokenKind::Close => _ = open.pop(),
            _ if is_step && open.last().is_some_and(|&bracket| bracket != "{") => {
                spread.extend([&source[done..span.start], "\n"]);
                done = span.start;
            }
            _ => {}
        }
    }
    spread + &source[done..]
}

/// Moves each resource in turn. The findings stay, and the file that it is moved to keeps its bytes.
fn for_each_resource(disguise: impl Fn(&str, &Block) -> [(&'static str, String); 2]) {
    for_each_source(|fixture, source| {
        let plain = subjects(&fixture.project());
        for block in blocks(source)
            .iter()
            .filter(|block| block.name == "resource" && !source[block.span.clone()].contains("iacfix:"))
        {
            let files = disguise(source, block);
            let (project, (path, text)) = (with(fixture, files.clone()), &files[1]);
            assert_eq!(subjects(&project), plain, "with {path}:\n{text}");
            assert_eq!(settles(&project)[&PathBuf::from(path)], text.as_bytes());
        }
    });
}

/// The fixtures that are one `main.tf`.
fn for_each_source(test: impl Fn(&Fixture, &str)) {
    fixture::for_each(|fixture| {
        if let Some(source) = fixture.input.get(&PathBuf::from(MAIN)).filter(|_| fixture.input.len() == 1) {
            test(fixture, str::from_utf8(source).unwrap());
        }
    });
}

fn with<const N: usize>(fixture: &Fixture, files: [(&str, String); N]) -> Project {
    let mut all = fixture.input.clone();
    all.extend(files.map(|(path, text)| (path.into(), text.into())));
    Project::new(&fixture.rule, &all)
}

/// Of two resources with one fault, the later has the finding, and moving one may change which that is.
fn subjects(project: &Project) -> BTreeSet<String> {
    let findings = project.findings().into_iter().filter(|it| it.kind != "style");
    findings
        .map(|it| if ABOUT_TWINS.contains(&&*it.rule) || it.rule == "sg-cycle" { it.rule } else { it.subject })
        .collect()
}

fn settles(project: &Project) -> Files {
    let first = project.write();
    assert_same_files(&project.write(), &first, "the second run changed more");
    first
}

fn blocks(source: &str) -> Vec<Block> {
    let items = hcl::outline(source, 0..source.len()).filter_map(|entry| entry.parse(source).ok());
    items.filter_map(|item| if let Item::Block(block) = item { Some(block) } else { None }).collect()
}

fn without(source: &str, block: &Block, stub: &str) -> String {
    [&source[..block.span.start], stub, &source[block.span.end..]].concat()
}

fn body(block: &Block, source: &str) -> Value {
    let mut entries = Map::new();
    for item in &block.items {
        match item {
            Item::Attribute(it) => {
                let is_name = ["depends_on", "ignore_changes", "provider", "iterator", "replace_triggered_by"]
                    .contains(&it.name.as_str());
                entries.insert(it.name.to_string(), data(&it.value, source, is_name));
            }
            Item::Block(nested) => {
                let labelled =
                    nested.labels.iter().fold(body(nested, source), |inner, label| json!({ label.as_str(): inner }));
                entries.entry(nested.name.as_str()).or_insert(json!([])).as_array_mut().unwrap().push(labelled);
            }
        }
    }
    entries.into()
}

fn data(expr: &Expr, source: &str, is_name: bool) -> Value {
    let text = &source[expr.span.clone()];
    match &expr.kind {
        ExprKind::Tuple(all) => all.iter().map(|it| data(it, source, is_name)).collect(),
        ExprKind::Bool(value) => json!(value),
        ExprKind::Text(text) if is_name || !text.contains(['$', '%']) => json!(text.as_str()),
        _ if is_name => json!(text),
        _ => json!(format!("${{{text}{}}}", if text.starts_with("<<") { "\n" } else { "" })),
    }
}
