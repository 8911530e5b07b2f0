//! `iacfix.toml`, and what it comes to once the flags override it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use globset::{GlobBuilder, GlobSet};
use iacfix_engine::{Impact, LineIndex, Rule, Selection, UnknownRule, nearest};
use iacfix_terraform::FirewallOptions;
use iacfix_upjet::OptionalFieldOptions;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::args::RuleOptions;
use crate::languages;

pub const FILE_NAME: &str = "iacfix.toml";

/// The settings of iacfix. Flags on the command line override them.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "iacfix.toml")]
pub struct Config {
    /// Run only these rule ids, prefixes or kinds. A full id turns on an opt-in rule.
    select: Vec<String>,
    /// Don't run these rule ids, prefixes or kinds.
    ignore: Vec<String>,
    /// Run the opt-in rules too.
    all: bool,
    /// Files and folders to neither report nor edit, as globs relative to this file.
    exclude: Vec<String>,
    /// Withhold fixes that do more than this to what is deployed.
    #[schemars(with = "Impact", skip_serializing_if = "Option::is_none")]
    max_impact: Option<Impact>,
    /// The options of each rule that has any.
    rules: RuleTables,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct RuleTables {
    pub firewall_rule_group: FirewallOptions,
    pub upjet_optional_field: OptionalFieldOptions,
}

pub struct Settings {
    pub selection: Selection,
    pub max_impact: Impact,
    pub exclude: Exclude,
    pub rules: RuleTables,
}

impl Settings {
    /// `text` is the content of the `iacfix.toml` in `folder`, and empty if there is none.
    pub fn new(text: &str, folder: &Path, flags: &RuleOptions) -> Result<Self> {
        let config: Config = toml::from_str(text).map_err(|error| explain(&error, text))?;
        Ok(Self {
            selection: selection(&config, flags)?,
            max_impact: flags.max_impact.or(config.max_impact).unwrap_or(Impact::Replaces),
            exclude: Exclude::new(folder, &config.exclude)?,
            rules: config.rules,
        })
    }
}

/// Checks the rules that the flags name, so that a mistake in them is not blamed on a file.
pub fn validate(flags: &RuleOptions) -> Result<(), UnknownRule> {
    selection(&Config::default(), flags).map(drop)
}

/// `--select` replaces `select`. `--ignore` adds to `ignore`, so that skipping one rule never turns on another.
fn selection(config: &Config, flags: &RuleOptions) -> Result<Selection, UnknownRule> {
    let rules = languages::rules();
    Selection::new(&rules, &config.select, &config.ignore, false)?;
    let select = if flags.select.is_empty() { &config.select } else { &flags.select };
    let still_ignored = |ignored: &&String| !flags.select.iter().any(|selected| covers(&rules, ignored, selected));
    let ignore: Vec<_> = config.ignore.iter().filter(still_ignored).chain(&flags.ignore).cloned().collect();
    Selection::new(&rules, select, &ignore, flags.all || config.all)
}

/// Whether ignoring one selector would leave nothing of another.
fn covers(rules: &[&dyn Rule], ignored: &str, selected: &str) -> bool {
    Selection::new(rules, &[selected], &[ignored], true) == Ok(Selection::default())
}

/// Adds the line, and the nearest name when serde lists the ones that it expected.
fn explain(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let line = LineIndex::new(text.to_owned()).position(error.span().map_or(0, |span| span.start)).line;
    let message = error.message().replacen("unknown field", "unknown key", 1);
    let mut quoted = message.split('`').skip(1).step_by(2);
    let unknown = quoted.next().filter(|_| message.starts_with("unknown "));
    match unknown.and_then(|name| nearest(name, quoted)) {
        Some(known) => anyhow!("line {line}: {message}; did you mean `{known}`?"),
        None => anyhow!("line {line}: {message}"),
    }
}

pub struct Exclude {
    folder: PathBuf,
    globs: GlobSet,
}

impl Exclude {
    /// As in `.gitignore`, a pattern without a slash matches at any depth.
    fn new(folder: &Path, patterns: &[String]) -> Result<Self> {
        let mut globs = GlobSet::builder();
        for pattern in patterns {
            let trimmed = pattern.trim_end_matches('/');
            let depth = if trimmed.contains('/') { "" } else { "**/" };
            let glob = format!("{depth}{}", trimmed.trim_start_matches("./").trim_start_matches('/'));
            let glob = GlobBuilder::new(&glob).literal_separator(true).build();
            globs.add(glob.map_err(|error| anyhow!("`{pattern}` in `exclude` is not a glob: {}", error.kind()))?);
        }
        Ok(Self { folder: folder.to_owned(), globs: globs.build().context("`exclude` is too large")? })
    }

    pub fn is_empty(&self) -> bool {
        self.globs.is_empty()
    }

    /// Whether a pattern matches this absolute path, or a folder that holds it.
    pub fn covers(&self, path: &Path) -> bool {
        let is_match = |part: &Path| !part.as_os_str().is_empty() && self.globs.is_match(part);
        path.strip_prefix(&self.folder).is_ok_and(|relative| relative.ancestors().any(is_match))
    }
}
