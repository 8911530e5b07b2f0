//! Strings: known pieces, and gaps between them.

use super::{Origin, Value};

pub struct Text<'p> {
    pub pieces: &'p [Piece<'p>],
    /// The whole string, if it has no gap.
    pub whole: Option<&'p str>,
}

#[derive(Clone, Copy)]
pub enum Piece<'p> {
    /// Never empty.
    Known(&'p str, Option<&'p Origin<'p>>),
    Gap(Value<'p>),
}

/// Bounds on the characters in a string.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Length {
    pub least: usize,
    pub most: Option<usize>,
}

impl Length {
    pub const fn exactly(length: usize) -> Self {
        Self { least: length, most: Some(length) }
    }

    fn plus(self, other: Self) -> Self {
        let most = self.most.zip(other.most).and_then(|(a, b)| a.checked_add(b));
        Self { least: self.least.saturating_add(other.least), most }
    }

    fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.zip(other.most).map(|(a, b)| a.max(b)) }
    }
}

impl<'p> Text<'p> {
    /// `None` if no gap could be filled, or one holds what no string can.
    pub(super) fn resolved(&self) -> Option<Value<'p>> {
        let mut project = None;
        let filled = self.pieces.iter().map(|&piece| match piece {
            Piece::Gap(Value::Reference(reference)) if let Some(value) = reference.configured() => {
                project = Some(reference.module.project());
                Piece::Gap(value)
            }
            _ => piece,
        });
        let pieces: Vec<_> = filled.collect();
        Some(project?.text(pieces)).filter(|text| matches!(text, Value::Text(_)))
    }
}

impl<'p> Value<'p> {
    /// This value as a string: its own pieces, or else one gap.
    pub fn pieces(self) -> Vec<Piece<'p>> {
        match self.resolved() {
            Self::Text(text) => text.pieces.to_vec(),
            other => vec![Piece::Gap(other)],
        }
    }

    /// What is known of a string before its first gap.
    pub fn known_start(self) -> String {
        self.pieces().into_iter().map_while(Piece::known).collect()
    }

    /// What is known of a string after its last gap.
    pub fn known_end(self) -> String {
        let mut end: Vec<_> = self.pieces().into_iter().rev().map_while(Piece::known).collect();
        end.reverse();
        end.concat()
    }

    /// The string with `gap` in place of each gap.
    pub fn with_gaps(self, gap: &str) -> String {
        self.known()
            .map_or_else(|| self.pieces().iter().map(|piece| piece.known().unwrap_or(gap)).collect(), Into::into)
    }

    pub fn length(self) -> Length {
        self.length_within(&mut { MAX_MEASURED_PIECES })
    }

    fn length_within(self, budget: &mut usize) -> Length {
        let Some(left) = budget.checked_sub(1) else { return Length::default() };
        *budget = left;
        match self.resolved() {
            Self::Text(text) => text.pieces.iter().fold(Length::exactly(0), |sum, piece| match piece {
                Piece::Known(known, _) => sum.plus(Length::exactly(known.chars().count())),
                Piece::Gap(gap) => sum.plus(gap.length_within(budget)),
            }),
            Self::Either(either) => {
                either.options.iter().map(|option| option.length_within(budget)).reduce(Length::or).unwrap_or_default()
            }
            Self::Unknown(unknown) => unknown.length,
            Self::Reference(reference) => reference.length(),
            other => other.known().map_or(Length::default(), |known| Length::exactly(known.len())),
        }
    }
}

/// Strings whose gaps are choices among strings can double at each step.
const MAX_MEASURED_PIECES: usize = 512;

impl<'p> Piece<'p> {
    pub fn known(self) -> Option<&'p str> {
        if let Self::Known(text, _) = self { Some(text) } else { None }
    }
}
