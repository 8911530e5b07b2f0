//! The whole life of a pull request, the same on every forge.

use crate::mock::{GITHUB, GITLAB, Mock};
use crate::site::{Maintainer, Site, State};
use crate::terraform::{BRANCH, FIREWALL, PROTOCOL, RULE_GROUP, broken_group, sound_group};

const NAME: &str = "acme/life";

#[test]
fn on_github() {
    play(&Mock::start(GITHUB));
}

#[test]
fn on_gitlab() {
    play(&Mock::start(GITLAB));
}

pub fn play(site: &dyn Site) {
    let maintainer = site.repository(NAME, &[("a.tf", &broken_group("a")), ("firewall/main.tf", RULE_GROUP)]);
    let acts =
        [opens, follows_the_base, closes_the_obsolete, respects_a_refusal, leaves_edits_alone, resumes_after_a_merge];
    for act in acts {
        act(site, &maintainer);
        changes_nothing(site, &maintainer, &[NAME]);
    }
}

#[track_caller]
fn changes_nothing(site: &dyn Site, maintainer: &Maintainer, arguments: &[&str]) {
    let before = (site.pulls(NAME), maintainer.branches());
    let run = site.bot(arguments);
    assert_eq!(run.status, Some(0), "{run:#?}");
    assert_eq!((site.pulls(NAME), maintainer.branches()), before);
}

fn opens(site: &dyn Site, maintainer: &Maintainer) {
    changes_nothing(site, maintainer, &[NAME, "--dry-run"]);
    site.bot(&[NAME, "--max-open", "1"]).did(&[(FIREWALL, "opened"), (PROTOCOL, "held")]);
    assert_eq!(maintainer.tip(BRANCH), None);
    site.bot(&[NAME]).did(&[(FIREWALL, "unchanged"), (PROTOCOL, "opened")]);

    let [firewall, protocol] = &site.pulls(NAME)[..] else { panic!("expected two pull requests") };
    assert!(firewall.body.starts_with("> **Warning: deploying this replaces"), "{}", firewall.body);
    assert!(protocol.body.contains("aws_security_group.a") && !protocol.body.contains("Warning"), "{}", protocol.body);
    assert_eq!((protocol.branch.as_str(), protocol.base.as_str()), (BRANCH, "main"));
    assert_eq!(maintainer.changed_on(BRANCH), ["a.tf"]);
    assert_eq!(maintainer.read(BRANCH, "a.tf"), sound_group("a"));
}

fn follows_the_base(site: &dyn Site, maintainer: &Maintainer) {
    maintainer.commit("main", &[("b.tf", &broken_group("b"))]);
    changes_nothing(site, maintainer, &[NAME, "--dry-run"]);
    site.bot(&[NAME]).did(&[(FIREWALL, "updated"), (PROTOCOL, "updated")]);
    assert_eq!(maintainer.changed_on(BRANCH), ["a.tf", "b.tf"]);
    let pulls = site.pulls(NAME);
    assert!(pulls.len() == 2 && pulls[1].body.contains("aws_security_group.b"), "{pulls:#?}");
}

fn closes_the_obsolete(site: &dyn Site, maintainer: &Maintainer) {
    maintainer.commit("main", &[("firewall/main.tf", "")]);
    changes_nothing(site, maintainer, &[NAME, "--dry-run"]);
    site.bot(&[NAME]).did(&[(FIREWALL, "closed"), (PROTOCOL, "updated")]);
    let closed = &site.pulls(NAME)[0];
    assert_eq!((closed.state, closed.comments.len()), (State::Closed, 1));
    assert!(closed.comments[0].contains("obsolete"));
    assert_eq!(maintainer.tip(&closed.branch), None);
}

fn respects_a_refusal(site: &dyn Site, maintainer: &Maintainer) {
    site.close(NAME, 2);
    site.bot(&[NAME]).did(&[(PROTOCOL, "declined")]);

    // The refusal outlives its branch and a move within the file. What the bot closed itself was not refused.
    maintainer.git(&["push", "origin", "--delete", BRANCH]);
    maintainer.commit("main", &[("a.tf", &format!("\n\n{}", broken_group("a"))), ("firewall/main.tf", RULE_GROUP)]);
    site.bot(&[NAME]).did(&[(FIREWALL, "opened"), (PROTOCOL, "declined")]);
    site.close(NAME, 3);

    maintainer.commit("main", &[("c.tf", &broken_group("c"))]);
    site.bot(&[NAME]).did(&[(FIREWALL, "declined"), (PROTOCOL, "opened")]);
    assert_eq!(maintainer.changed_on(BRANCH), ["c.tf"]);
    assert!(!site.pulls(NAME)[3].body.contains("aws_security_group.a"));
}

fn leaves_edits_alone(site: &dyn Site, maintainer: &Maintainer) {
    maintainer.commit(BRANCH, &[("notes.md", "Checked.\n")]);
    maintainer.commit("main", &[("d.tf", &broken_group("d"))]);
    changes_nothing(site, maintainer, &[NAME]);
    site.bot(&[NAME]).did(&[(FIREWALL, "declined"), (PROTOCOL, "held")]);
}

fn resumes_after_a_merge(site: &dyn Site, maintainer: &Maintainer) {
    maintainer.merge(site, NAME, &site.pulls(NAME)[3]);
    // A merge declines nothing, so a finding that comes back is proposed again.
    maintainer.commit("main", &[("c.tf", &broken_group("c"))]);
    site.bot(&[NAME]).did(&[(FIREWALL, "declined"), (PROTOCOL, "opened")]);
    assert_eq!(maintainer.changed_on(BRANCH), ["c.tf", "d.tf"]);
    let states: Vec<_> = site.pulls(NAME).iter().map(|pull| pull.state).collect();
    assert_eq!(states, [State::Closed, State::Closed, State::Closed, State::Merged, State::Open]);
}
