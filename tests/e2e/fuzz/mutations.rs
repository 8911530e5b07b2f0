//! Fixtures with lines and words dropped, repeated or inserted.

use iacfix_engine::Language;
use iacfix_grammars::Grammar;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::trial::{fixtures, try_out};

const SCRAPS: &[&str] = &[
    "\n",
    "\r\n",
    " ",
    "\t",
    "\"",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    ",",
    "=",
    ".",
    "é",
    " // c\n",
    " /* c */ ",
    "/* c\nd */",
];

#[test]
fn terraform() {
    let scraps = [
        "${",
        "null",
        "[*]",
        "<<E\nx\nE\n",
        "\ncount = 2\n",
        "\nfor_each = var.x\n",
        "\nlifecycle {}\n",
        "\ndepends_on = [\n]\n",
    ];
    search::<iacfix_terraform::Terraform>(Grammar::Hcl, &scraps, 500);
}

#[test]
fn cdk() {
    search::<iacfix_cdk::Cdk>(
        Grammar::TypeScript,
        &["'", "`", "${", ";", "!", "?.", " => ", "this.", "await ", "\nif (x)\n", "\nreturn ", " as any"],
        200,
    );
}

#[test]
fn upjet() {
    search::<iacfix_upjet::Upjet>(
        Grammar::Go,
        &["`", "*", "&", ";", " := ", "nil", "...", "[0]", "\nfunc f() {", "\ntype T = "],
        100,
    );
}

/// A fixture, and what to do to it: a kind of damage, a file, two places in that and a scrap of text.
type Input = (String, Vec<(u8, [Index; 3], &'static str)>);

fn search<L: Language + Default>(grammar: Grammar, own_scraps: &[&'static str], cases: u32) {
    let fixtures = fixtures(&L::default());
    let damage = vec((0..6_u8, any::<[Index; 3]>(), select([SCRAPS, own_scraps].concat())), 1..4);
    let inputs = (select(Vec::from_iter(fixtures.keys().cloned())), damage);
    let test = |(id, damage): Input| {
        let mut files = fixtures[&id].clone();
        for (kind, [file, here, there], scrap) in damage {
            let at = file.index(files.0.len());
            let text = files.0.values_mut().nth(at).unwrap();
            *text = damaged(text, kind, here, there, scrap);
        }
        try_out::<L>(grammar, &fixtures[&id], &files)
    };
    super::search(&format!("damaged {grammar:?} fixtures"), cases, inputs, test);
}

/// Drops, repeats or inserts a line, or a word.
fn damaged(text: &str, kind: u8, here: Index, there: Index, scrap: &str) -> String {
    let ends: &[char] = if kind < 3 { &['\n'] } else { &[' ', '\n', '[', ',', '{', '(', '.'] };
    let mut pieces: Vec<&str> = text.split_inclusive(ends).chain([""]).collect();
    let (here, there) = (here.index(pieces.len()), there.index(pieces.len()));
    match kind % 3 {
        0 => pieces[here] = "",
        1 => pieces.insert(here, pieces[there]),
        _ => pieces.insert(here, scrap),
    }
    pieces.concat()
}
