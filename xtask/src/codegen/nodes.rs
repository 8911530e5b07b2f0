//! Typed syntax nodes, from a grammar's `node-types.json` and the list of kinds in use.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use serde::Deserialize;
use xshell::{Shell, cmd};

use super::{Files, rust_file};

struct Grammar {
    folder: &'static str,
    package: &'static str,
    node_types: &'static str,
}

const GRAMMARS: [Grammar; 2] = [
    Grammar {
        folder: "grammars/src/typescript",
        package: "tree-sitter-typescript",
        node_types: "typescript/src/node-types.json",
    },
    Grammar { folder: "grammars/src/go", package: "tree-sitter-go", node_types: "src/node-types.json" },
];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
}

#[derive(Deserialize)]
struct NodeType {
    #[serde(rename = "type")]
    kind: String,
    named: bool,
    #[serde(default)]
    fields: BTreeMap<String, Field>,
    #[serde(default)]
    subtypes: Vec<NodeType>,
}

#[derive(Deserialize)]
struct Field {
    multiple: bool,
    types: Vec<NodeType>,
}

/// The name of each listed kind's struct.
type Names<'a> = BTreeMap<&'a str, Ident>;

pub fn generate(sh: &Shell) -> Result<Files> {
    let metadata = cmd!(sh, "cargo metadata --format-version 1 --filter-platform host-tuple").read()?;
    let Metadata { packages } = serde_json::from_str(&metadata)?;
    let mut files = Files::new();
    for grammar in GRAMMARS {
        let package = packages.iter().find(|package| package.name == grammar.package);
        let manifest = &package.with_context(|| format!("{} is not a dependency", grammar.package))?.manifest_path;
        let types: Vec<NodeType> = serde_json::from_str(&sh.read_file(manifest.with_file_name(grammar.node_types))?)?;
        let list = Path::new(grammar.folder).join("kinds.txt");
        let sections = typed_nodes(&sh.read_file(&list)?, &types).with_context(|| list.display().to_string())?;
        files.insert(list.with_file_name("generated.rs"), rust_file(sh, "`kinds.txt` and the grammar", sections)?);
    }
    Ok(files)
}

fn typed_nodes(list: &str, types: &[NodeType]) -> Result<Vec<TokenStream>> {
    let names = parse_list(list)?;
    let (kinds, structs) = (names.keys(), names.values());
    let mut sections = vec![
        quote!(
            use tree_sitter::Node;
        ),
        quote!(crate::typed::syntax![#(#structs = #kinds),*];),
    ];
    for (kind, name) in &names {
        let Some(node) = types.iter().find(|node| node.named && node.kind == *kind && node.subtypes.is_empty()) else {
            bail!("the grammar has no node of kind `{kind}`");
        };
        if !node.fields.is_empty() {
            let methods = node.fields.iter().map(|(field, holds)| accessor(field, holds, &names));
            sections.push(quote!(impl<'t> #name<'t> { #(#methods)* }));
        }
    }
    Ok(sections)
}

fn parse_list(list: &str) -> Result<Names<'_>> {
    let lines = list.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines
        .map(|line| {
            let (kind, name) = line.split_once(" as ").unwrap_or((line, line));
            let name = syn::parse_str(&name.split('_').map(capitalised).collect::<String>());
            Ok((kind, name.with_context(|| format!("`{line}` is neither `KIND` nor `KIND as Name`"))?))
        })
        .collect()
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A field gives a token's text if it holds only tokens, a struct if it holds one listed kind, and else a `Syntax`.
/// Even a required field is optional, because a tree with errors may lack it.
fn accessor(field: &str, holds: &Field, names: &Names) -> TokenStream {
    let method = format_ident!("{}", if field == "type" { "ty" } else { field });
    let named: Vec<_> = holds.types.iter().filter(|node| node.named).collect();
    let only_kind = if let [only] = named[..] { names.get(only.kind.as_str()) } else { None };
    let item = match only_kind {
        Some(name) => quote!(#name<'t>),
        None if named.is_empty() => quote!(&'t str),
        None => quote!(Syntax<'t>),
    };
    let convert = match only_kind {
        Some(name) if holds.multiple => quote!(filter_map(#name::cast)),
        Some(name) => quote!(and_then(#name::cast)),
        None if named.is_empty() => quote!(map(|token| token.kind())),
        None => quote!(map(Syntax::new)),
    };
    if holds.multiple {
        quote!(pub fn #method(self) -> impl Iterator<Item = #item> { crate::typed::children(self.0, Some(#field)).#convert })
    } else {
        quote!(pub fn #method(self) -> Option<#item> { self.0.child_by_field_name(#field).#convert })
    }
}
