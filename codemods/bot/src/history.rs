//! What the pull requests from one of the bot's branches say about it.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::forge::{Pull, State};
use crate::marker::{Marker, NewerVersion};

/// Oldest first, without those that strangers opened.
pub(crate) struct History(Vec<Pull>);

impl History {
    /// On GitHub and Gitea, someone who can only read may open a pull request from the bot's branch, write a
    /// marker in it and close it. They need the branch to exist, so the first marker is the bot's. That spares
    /// asking who the token belongs to, which an app's token may not do.
    pub fn new(mut pulls: Vec<&Pull>, base: &str, is_by_insider: impl Fn(&Pull) -> Result<bool>) -> Result<Self> {
        // One without a marker is the bot's only if it stands in the place of the bot's: it may have been edited.
        pulls.retain(|pull| has_marker(pull) || pull.base.as_ref().is_none_or(|its| its == base));
        pulls.sort_by_key(|pull| pull.link.number);
        let first = pulls.iter().find(|pull| has_marker(pull));
        let mut trusted = Vec::new();
        for &pull in &pulls {
            if first.is_none_or(|first| first.author == pull.author) || is_by_insider(pull)? {
                trusted.push(pull.clone());
            }
        }
        Ok(Self(trusted))
    }

    pub fn open(&self) -> Option<&Pull> {
        self.0.iter().find(|pull| matches!(pull.state, State::Open | State::Merging))
    }

    pub fn latest(&self) -> Option<&Pull> {
        self.0.last()
    }

    /// The fingerprints in the pull requests that people closed without merging.
    pub fn declined(&self) -> Result<BTreeSet<String>> {
        let mut declined = BTreeSet::new();
        for pull in self.0.iter().filter(|pull| pull.state == State::Closed) {
            declined.extend(listed_in(pull)?);
        }
        Ok(declined)
    }
}

fn has_marker(pull: &Pull) -> bool {
    Marker::find(&pull.body) != Ok(None)
}

pub(crate) fn listed_in(pull: &Pull) -> Result<BTreeSet<String>> {
    match Marker::find(&pull.body) {
        Ok(Some(Marker::Findings(listed))) => Ok(listed),
        Ok(Some(Marker::Obsolete) | None) => Ok(BTreeSet::new()),
        Err(NewerVersion) => {
            Err(format!("pull request {} was written by a newer iacfix; upgrade this one", pull.link.number).into())
        }
    }
}

pub(crate) fn was_closed_as_obsolete(pull: &Pull) -> bool {
    pull.state == State::Closed && Marker::find(&pull.body) == Ok(Some(Marker::Obsolete))
}
