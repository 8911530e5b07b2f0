//! Makes the bot's commits, and recognises them later.
//!
//! Each one ends in a seal that repeats its parent, tree and author. Amending, rebasing or adding to the branch breaks
//! that match, so the tip alone shows whether anyone has worked on a branch, however shallow the clone is.

use std::fs;
use std::path::{Component, Path};
use std::str::FromStr;

use iacfix_engine::Change;

use super::process::Git;
use crate::error::Result;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Contents {
    parent: String,
    tree: String,
}

impl Contents {
    /// Stored in users' repositories: later releases must go on recognising this form.
    fn seal(&self, email: &str) -> String {
        format!("Iacfix-Seal: v1 {} {} {email}", self.parent, self.tree)
    }
}

/// Builds the tree from an empty directory, so that no write can pass through one of the repository's links.
pub(super) fn stage(git: &Git, parent: &str, changes: &[Change]) -> Result<Contents> {
    let spare = git.spare_directory()?;
    let (files, index) = (spare.path().join("files"), spare.path().join("index"));
    let mut paths = String::new();
    for change in changes {
        let path = Path::new(change.path.as_str());
        if !path.components().all(|part| matches!(part, Component::Normal(name) if name != ".git")) {
            return Err(format!("refused to write {}, which is not one of the repository's files", change.path).into());
        }
        let file = files.join(path);
        fs::create_dir_all(file.parent().unwrap_or(&files))?;
        fs::write(file, change.after.as_bytes())?;
        paths.extend([change.path.as_str(), "\0"]);
    }
    let run = |arguments: &[&str], input: &str| {
        let mut command = git.command(arguments, None);
        command.env("GIT_INDEX_FILE", &index).env("GIT_WORK_TREE", &files).current_dir(&files);
        git.finish(command, input)
    };
    run(&["read-tree", parent], "")?;
    run(&["update-index", "--add", "-z", "--stdin"], &paths)?;
    Ok(Contents { parent: parent.to_owned(), tree: run(&["write-tree"], "")? })
}

pub(super) fn create(git: &Git, contents: &Contents, message: &str) -> Result<String> {
    let Author { name, email } = &git.settings.author;
    let mut command = git.command(&["commit-tree", &contents.tree, "-p", &contents.parent], None);
    for role in ["AUTHOR", "COMMITTER"] {
        command.env(format!("GIT_{role}_NAME"), name).env(format!("GIT_{role}_EMAIL"), email);
    }
    git.finish(command, &format!("{message}\n\n{}\n", contents.seal(email)))
}

/// The contents of a raw commit object, if its seal is unbroken.
pub(super) fn sealed(commit: &str) -> Option<Contents> {
    let (headers, message) = commit.split_once("\n\n")?;
    let only = |name: &str| {
        let mut values = headers.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        values.next().filter(|_| values.next().is_none())
    };
    let person = |role| only(role)?.split_inclusive('>').next()?.parse::<Author>().ok();
    let (author, committer) = (person("author")?, person("committer")?);
    let contents = Contents { parent: only("parent")?.to_owned(), tree: only("tree")?.to_owned() };
    (author == committer && message.lines().any(|line| line == contents.seal(&author.email))).then_some(contents)
}

/// Parsed from `NAME <EMAIL>`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Author {
    name: String,
    email: String,
}

impl FromStr for Author {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_part = |part: &str| !part.trim().is_empty() && !part.contains(['<', '>', '\n']);
        let parts = text.trim().strip_suffix('>').and_then(|rest| rest.split_once('<'));
        let (name, email) =
            parts.filter(|(name, email)| is_part(name) && is_part(email)).ok_or("expected NAME <EMAIL>")?;
        Ok(Self { name: name.trim().to_owned(), email: email.trim().to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMMIT: &str = "tree t1\nparent p1\nauthor iacfix <b@x.test> 1 +0000\ncommitter iacfix <b@x.test> 2 +0000\n\n\
                          Title\n\nIacfix-Seal: v1 p1 t1 b@x.test";

    #[test]
    fn any_rework_breaks_the_seal() {
        assert_eq!(sealed(COMMIT), Some(Contents { parent: "p1".into(), tree: "t1".into() }));
        let reworks = [
            ("tree t1", "tree t2"),
            ("parent p1", "parent p2"),
            ("parent p1", "parent p1\nparent p2"),
            ("committer iacfix <b@", "committer dev <dev@"),
            ("iacfix <b@", "dev <dev@"),
        ];
        for (from, to) in reworks {
            assert_eq!(sealed(&COMMIT.replace(from, to)), None, "{to}");
        }
    }
}
