//! Reads what a rule's file says of it: the doc comment and the definition of its `RULE`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use syn::{Expr, ExprLit, Item, Lit};
use xshell::Shell;

use crate::workspace;

const SECTIONS: [&str; 4] = ["Symptom", "Why", "Example", "Evidence"];

/// A crate that holds rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Terraform,
    Cdk,
    Upjet,
}

impl Language {
    /// The crate's type that implements the engine's `Language`.
    pub fn type_name(self) -> String {
        format!("{self:?}")
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Terraform => "Terraform",
            Self::Cdk => "AWS CDK",
            Self::Upjet => "upjet",
        }
    }

    pub fn rules_folder(self) -> PathBuf {
        format!("codemods/{}/src/rules", self.type_name().to_lowercase()).into()
    }
}

#[derive(Debug)]
pub struct RuleDoc {
    pub language: Language,
    pub module: String,
    pub kinds: Vec<String>,
    pub opt_in: bool,
    pub markdown: String,
    pub summary: String,
    pub symptoms: Vec<String>,
    pub before: Vec<ExampleFile>,
    pub after: Vec<ExampleFile>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ExampleFile {
    pub path: String,
    pub text: String,
}

impl RuleDoc {
    pub fn id(&self) -> String {
        self.module.replace('_', "-")
    }
}

/// A language's rules, sorted by id.
pub fn read_all(sh: &Shell, language: Language) -> Result<Vec<RuleDoc>> {
    let mut rules = Vec::new();
    for path in sh.read_dir(language.rules_folder())? {
        if let Some(module) = workspace::name_of(&path).strip_suffix(".rs").filter(|&module| module != "mod") {
            let shown = path.strip_prefix(workspace::root()).map_or(path.display(), Path::display);
            rules.push(parse(language, module, &sh.read_file(&path)?).with_context(|| shown.to_string())?);
        }
    }
    rules.sort_by_key(RuleDoc::id);
    Ok(rules)
}

fn parse(language: Language, module: &str, source: &str) -> Result<RuleDoc> {
    let rule = syn::parse_file(source)?.items.into_iter().find_map(|item| match item {
        Item::Const(item) if item.ident == "RULE" => Some(item),
        _ => None,
    });
    let rule =
        rule.context("there is no `const RULE`; helpers belong in the model, or in a folder named as the rule")?;
    let (kinds, opt_in) = definition(&rule.expr).context("`RULE` must be `RuleDef::new(&[Kind::…], …)`")?;
    let markdown: String = rule.attrs.iter().filter_map(doc_line).collect();

    let summary = markdown.lines().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    ensure!(summary.ends_with('.'), "the doc comment of `RULE` must start with a one-sentence summary");
    let [symptom, why, example, evidence] = SECTIONS.map(|title| section(&markdown, title));
    let symptoms = bullets(symptom?);
    ensure!(!symptoms.is_empty(), "`## Symptom` must hold a `- ` list of what a user would search for");
    why.and(evidence)?;
    let example = example?;
    let (before, after) = example.split_once("\nBecomes:\n").unwrap_or((example, ""));
    let (before, after) = (example_files(before)?, example_files(after)?);
    ensure!(!before.is_empty(), "`## Example` must hold a fenced block of input");
    Ok(RuleDoc { language, module: module.to_owned(), kinds, opt_in, markdown, summary, symptoms, before, after })
}

/// The kinds that `RuleDef::new` is given, and whether `.opt_in()` follows.
fn definition(expr: &Expr) -> Option<(Vec<String>, bool)> {
    match expr {
        Expr::MethodCall(call) => {
            definition(&call.receiver).map(|(kinds, opt_in)| (kinds, opt_in || call.method == "opt_in"))
        }
        Expr::Call(call) => {
            let Expr::Reference(slice) = call.args.first()? else { return None };
            let Expr::Array(array) = &*slice.expr else { return None };
            let kinds = array.elems.iter().map(|kind| match kind {
                Expr::Path(kind) => Some(kind.path.segments.last()?.ident.to_string().to_lowercase()),
                _ => None,
            });
            Some((kinds.collect::<Option<_>>()?, false))
        }
        _ => None,
    }
}

fn doc_line(attribute: &syn::Attribute) -> Option<String> {
    let doc = attribute.meta.require_name_value().ok().filter(|meta| meta.path.is_ident("doc"))?;
    let Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) = &doc.value else { return None };
    let line = line.value();
    Some(format!("{}\n", line.strip_prefix(' ').unwrap_or(&line)))
}

fn section<'a>(markdown: &'a str, title: &str) -> Result<&'a str> {
    let rest = markdown.split_once(&format!("\n## {title}\n")).map_or("", |(_, rest)| rest);
    let body = if rest.starts_with("## ") { "" } else { rest.split("\n## ").next().unwrap_or(rest) };
    ensure!(!body.trim().is_empty(), "the doc comment of `RULE` needs a `## {title}` section");
    Ok(body)
}

/// The items of a section's first list, each on one line.
fn bullets(section: &str) -> Vec<String> {
    let one_line =
        |item: &str| item.lines().map(str::trim).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    format!("\n{section}").split("\n- ").skip(1).map(one_line).collect()
}

fn example_files(markdown: &str) -> Result<Vec<ExampleFile>> {
    let mut files = Vec::<ExampleFile>::new();
    let mut lines = markdown.lines();
    while let Some(info) = lines.find_map(|line| line.strip_prefix("```")) {
        let path = match info.split_whitespace().collect::<Vec<_>>()[..] {
            ["hcl" | "ts" | "js" | "go" | "json" | "text", path] => path,
            ["hcl"] => "main.tf",
            ["ts"] => "stack.ts",
            ["js"] => "stack.js",
            ["go"] => "zz_types.go",
            _ => bail!(
                "the example's fence `{info}` must be `hcl`, `ts`, `js` or `go` with an optional path, or `json` or `text` with a path"
            ),
        };
        ensure!(files.iter().all(|file| file.path != path), "the example gives {path} twice; is `Becomes:` missing?");
        let text = lines.by_ref().take_while(|&line| line != "```").flat_map(|line| [line, "\n"]).collect();
        files.push(ExampleFile { path: path.to_owned(), text });
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOC: &str = "Does a\nthing.\n\n## Symptom\n- `one`\n  more\n- two\n\n## Why\nBecause.\n\n## Example\n\
        ```hcl\na = 1\n```\n```json m/b.json\n{}\n```\nBecomes:\n```hcl\na = 2\n```\n\n## Evidence\nRead.";

    fn rule(doc: &str) -> Result<RuleDoc> {
        let comment: String = doc.lines().map(|line| format!("/// {line}\n")).collect();
        let definition =
            r#"const RULE: R = RuleDef::new(&[Kind::Bug, Kind::Style], &["a"], check).opt_in().far_ends(&[]);"#;
        parse(Language::Terraform, "a_rule", &(comment + definition))
    }

    #[test]
    fn reads_a_rule() {
        let rule = rule(DOC).unwrap();
        let file = |path: &str, text: &str| ExampleFile { path: path.into(), text: text.into() };
        assert_eq!((rule.id().as_str(), rule.summary.as_str(), rule.opt_in), ("a-rule", "Does a thing.", true));
        assert_eq!(rule.kinds, ["bug", "style"]);
        assert_eq!(rule.symptoms, ["`one` more", "two"]);
        assert_eq!(rule.before, [file("main.tf", "a = 1\n"), file("m/b.json", "{}\n")]);
        assert_eq!(rule.after, [file("main.tf", "a = 2\n")]);
    }

    #[test]
    fn names_what_is_missing() {
        let error = |from: &str, to: &str| rule(&DOC.replace(from, to)).unwrap_err().to_string();
        for title in SECTIONS {
            assert!(error(title, "Other").contains(&format!("needs a `## {title}`")));
        }
        assert!(error("Becomes:", "").contains("is `Becomes:` missing?"));
        assert!(error("json m/b.json", "json").contains("fence `json`"));
    }
}
