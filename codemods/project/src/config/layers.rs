//! An `iacfix.toml`, and the files that it extends.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use iacfix_engine::{LineIndex, ReadError, nearest};
use toml::{Table, Value};

use super::Config;
use crate::tree::read_file;

pub struct Layer {
    /// What the file's paths are relative to.
    pub folder: PathBuf,
    pub config: Config,
    keys: Table,
    /// The `extend`s that lead here, for errors. The caller names the first file.
    trail: Vec<String>,
}

impl Layer {
    /// Has an error say which file it is in.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        blame(&self.trail, result)
    }
}

/// The file and those that it extends, the most distant first.
pub fn read(file: &Path, folder: &Path, bounds: Option<&Path>) -> Result<Vec<Layer>> {
    let (mut layers, mut seen) = (Vec::new(), Vec::from_iter(file.canonicalize()));
    let (mut file, mut folder, mut trail) = (file.to_owned(), folder.to_owned(), Vec::new());
    loop {
        let (config, keys) = blame(&trail, parse(&file))?;
        let extend = config.extend.clone();
        layers.insert(0, Layer { folder, config, keys, trail: trail.clone() });
        let Some(extend) = extend else { return Ok(layers) };
        trail.push(format!("it extends {}", extend.display()));
        file = blame(&trail, follow(&file.with_file_name("").join(extend), bounds, &seen))?;
        folder = file.with_file_name("");
        seen.push(file.clone());
    }
}

/// Each key as the nearest file gives it. Tables are merged key by key.
pub fn merged(layers: &[Layer]) -> Result<Config> {
    let mut keys = Table::new();
    layers.iter().for_each(|layer| merge(&mut keys, &layer.keys));
    Ok(keys.try_into()?)
}

/// Goes by the text, so that a file with a mistake elsewhere is not passed over.
pub fn extends_another(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let mut keys = text.lines().filter_map(|line| line.split_once('='));
    keys.any(|(key, _)| key.trim_matches([' ', '\t', '"', '\'', '\u{feff}']) == "extend")
}

fn parse(file: &Path) -> Result<(Config, Table)> {
    let bytes = read_file(file)?;
    let text = str::from_utf8(&bytes).map_err(ReadError::from)?;
    let explained = |error| explain(&error, text);
    Ok((toml::from_str(text).map_err(explained)?, toml::from_str(text).map_err(explained)?))
}

fn follow(path: &Path, bounds: Option<&Path>, seen: &[PathBuf]) -> Result<PathBuf> {
    let is_in_bounds = |real: &PathBuf| bounds.is_none_or(|root| real.starts_with(root));
    let file = path.canonicalize().ok().filter(is_in_bounds).ok_or(ReadError::Missing)?;
    ensure!(!seen.contains(&file), "that makes a loop");
    Ok(file)
}

fn merge(earlier: &mut Table, later: &Table) {
    for (key, value) in later {
        match (earlier.get_mut(key), value) {
            (Some(Value::Table(earlier)), Value::Table(later)) => merge(earlier, later),
            _ => drop(earlier.insert(key.clone(), value.clone())),
        }
    }
}

fn blame<T>(trail: &[String], result: Result<T>) -> Result<T> {
    trail.iter().rev().fold(result, |result, step| result.context(step.clone()))
}

/// Adds the line, and the nearest name when serde lists the ones that it expected.
fn explain(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let line = LineIndex::new(text).position(error.span().map_or(0, |span| span.start)).line;
    let message = error.message().replacen("unknown field", "unknown key", 1);
    let mut quoted = message.split('`').skip(1).step_by(2);
    let unknown = quoted.next().filter(|_| message.starts_with("unknown "));
    match unknown.and_then(|name| nearest(name, quoted)) {
        Some(known) => anyhow!("line {line}: {message}; did you mean `{known}`?"),
        None => anyhow!("line {line}: {message}"),
    }
}
