//! `limits.tsv`: the lengths and characters of names, descriptions and passwords.

use std::fmt;

use crate::source::Source;
use crate::table::{Cells, Names};

/// Says what is refused: a value that passes may still be wrong. It says nothing of the empty string.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub path: &'static str,
    pub source: Source,
    /// Lengths include the prefix and the suffix.
    pub least: usize,
    pub most: Option<usize>,
    pub characters: Characters,
    /// Further limits on the two ends.
    pub first: Characters,
    pub last: Characters,
    /// Runs that may not appear, such as `--`.
    pub never: Names,
    pub prefix: &'static str,
    pub suffix: &'static str,
}

/// Displays as it is written: any of `a-z A-Z 0-9 space control unicode`, then the punctuation. Empty allows all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Characters(pub &'static str);

impl Limit {
    pub(crate) fn read(mut cells: Cells) -> impl Iterator<Item = Self> {
        let paths = cells.names();
        let limit = Self {
            path: "",
            source: Source::read(cells.text()),
            least: cells.text().parse().unwrap_or(0),
            most: cells.text().parse().ok(),
            characters: Characters(cells.text()),
            first: Characters(cells.text()),
            last: Characters(cells.text()),
            never: cells.names(),
            prefix: cells.text(),
            suffix: cells.text(),
        };
        paths.iter().map(move |path| Self { path, ..limit })
    }
}

impl Characters {
    pub fn allows(self, character: char) -> bool {
        self.allows_all() || self.0.split(' ').any(|group| Self::group_has(group, character))
    }

    /// The characters of a text that are not allowed.
    pub fn refused_in(self, text: &str) -> impl Iterator<Item = char> {
        // Most of any name is letters and digits, and each of their three groups need be asked about only once.
        let [lower, upper, digits] =
            ["a-z", "A-Z", "0-9"].map(|group| self.allows_all() || self.0.split(' ').any(|own| own == group));
        text.chars().filter(move |&it| match it {
            'a'..='z' if lower => false,
            'A'..='Z' if upper => false,
            '0'..='9' if digits => false,
            _ => !self.allows(it),
        })
    }

    pub fn group_has(group: &str, character: char) -> bool {
        match group {
            "a-z" => character.is_ascii_lowercase(),
            "A-Z" => character.is_ascii_uppercase(),
            "0-9" => character.is_ascii_digit(),
            "space" => character == ' ',
            "control" => character.is_ascii_control(),
            "unicode" => !character.is_ascii(),
            punctuation => punctuation.contains(character),
        }
    }

    pub fn allows_all(self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Characters {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)
    }
}
