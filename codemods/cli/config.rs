//! `iacfix.toml`, and what it comes to once the flags override it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use iacfix_engine::{Impact, LineIndex, ReadError, Rule, Selection, UnknownRule, nearest};
use iacfix_terraform::FirewallOptions;
use iacfix_upjet::OptionalFieldOptions;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::args::RuleOptions;
use crate::{languages, project};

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
    /// Without a file, the flags alone. `exclude` is relative to `folder`.
    pub fn read(file: Option<&Path>, folder: &Path, flags: &RuleOptions) -> Result<Self> {
        let bytes = file.map(project::read_file).transpose()?.unwrap_or_default();
        Self::new(str::from_utf8(&bytes).map_err(ReadError::from)?, folder, flags)
    }

    fn new(text: &str, folder: &Path, flags: &RuleOptions) -> Result<Self> {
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

/// Sets of globs, each with the folder that it is relative to.
pub struct Exclude(Vec<(PathBuf, GlobSet)>);

impl Exclude {
    /// As in `.gitignore`, a pattern without a slash matches at any depth.
    fn new(folder: &Path, patterns: &[String]) -> Result<Self> {
        let mut by_folder: BTreeMap<&Path, GlobSetBuilder> = BTreeMap::new();
        for pattern in patterns {
            ensure!(!pattern.starts_with('!'), "`{pattern}` in `exclude`: a pattern cannot be negated");
            let trimmed = pattern.trim_end_matches('/');
            let depth = if trimmed.contains('/') { "" } else { "**/" };
            let (mut base, mut rest) = (folder, trimmed.trim_start_matches("./").trim_start_matches('/'));
            while let (Some(parent), Some(below)) = (base.parent(), rest.strip_prefix("../")) {
                (base, rest) = (parent, below);
            }
            let glob = GlobBuilder::new(&format!("{depth}{rest}")).literal_separator(true).build();
            let glob = glob.map_err(|error| anyhow!("`{pattern}` in `exclude` is not a glob: {}", error.kind()))?;
            by_folder.entry(base).or_insert_with(GlobSet::builder).add(glob);
        }
        let sets = by_folder.into_iter().map(|(base, globs)| Ok((base.to_owned(), globs.build()?)));
        Ok(Self(sets.collect::<Result<_>>().context("`exclude` is too large")?))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a pattern matches this absolute path, or a folder that holds it.
    pub fn covers(&self, path: &Path) -> bool {
        self.0.iter().any(|(folder, globs)| {
            let is_match = |part: &Path| !part.as_os_str().is_empty() && globs.is_match(part);
            path.strip_prefix(folder).is_ok_and(|relative| relative.ancestors().any(is_match))
        })
    }
}
