//! Who holds a rule group's ARN.

use crate::model::{Block, Expr, Piece, Section, Site, Use, Value, distinct};

pub const POLICY: &str = "aws_networkfirewall_firewall_policy";
/// In every rule group's ARN, just before `/NAME`.
const ARN_TAIL: &str = "-rulegroup";

/// Why another state may hold the ARN. `None` when policies in sight are its only users.
pub fn other_holder(group: Block) -> Option<String> {
    let holds_arn = |found: &Use| matches!(found.reference.attribute, None | Some("arn" | "id"));
    let users: Vec<_> = group.uses().into_iter().filter(holds_arn).map(|found| found.user).collect();
    match users.iter().find(|user| !user.is_resource(&[POLICY])) {
        Some(output) if output.site.section() == Section::Output => {
            Some(format!("the output `{}` exports its ARN", output.name()))
        }
        Some(user) => Some(format!("its ARN also reaches {user}")),
        None if users.is_empty() => Some("no policy that uses it is in sight".to_owned()),
        None => users
            .iter()
            .find(|policy| policy.ignores_part_of("firewall_policy"))
            .map(|policy| format!("{policy} ignores changes, and would keep the old one")),
    }
}

/// A policy, anywhere in the project, with a hand-written ARN that may be this group's.
pub fn spelled_arn<'p>(group: Block<'p>, name: Expr<'p>) -> Option<Block<'p>> {
    let spellers = group.module().project().sites_holding(ARN_TAIL);
    if spellers.is_empty() {
        return None;
    }
    let family = group.module().family();
    let name = Pattern::of(name.evaluate(), "");
    let users = spellers.iter().flat_map(|&site| site.possible_users().iter().copied().chain([site]));
    distinct(users).into_iter().filter(|site| site.type_name() == POLICY).filter_map(Site::block).find(|policy| {
        let is_near = family.iter().any(|module| module.path() == policy.module().path());
        let arns =
            ["stateful", "stateless"].map(|kind| format!("firewall_policy.{kind}_rule_group_reference.resource_arn"));
        let values = arns.iter().flat_map(|path| policy.values(path)).flat_map(Expr::leaves);
        let written = values.filter(|value| matches!(value, Value::Text(_))).map(|arn| Pattern::of(arn, ARN_TAIL));
        // A name that is all variables could be anything, so it counts only against ARNs in the same state.
        written
            .filter_map(Pattern::group_name)
            .any(|spelled| spelled.may_equal(&name) && (is_near || !spelled.is_blank() && !name.is_blank()))
    })
}

/// What is known of a string: all of it, or how it starts and ends.
struct Pattern {
    start: String,
    /// `None` when `start` is the whole string.
    end: Option<String>,
}

impl Pattern {
    /// Values before `marker` are skipped, so that an ARN's region and account don't matter.
    fn of(text: Value, marker: &str) -> Self {
        let mut pattern = Self { start: String::new(), end: None };
        for piece in text.pieces().into_iter().map(Piece::known) {
            match piece {
                Some(piece) => pattern.end.as_mut().unwrap_or(&mut pattern.start).push_str(piece),
                None if pattern.start.contains(marker) => pattern.end = Some(String::new()),
                None => {}
            }
        }
        pattern
    }

    /// The name in an ARN, unless AWS manages the group.
    fn group_name(self) -> Option<Self> {
        let (_, name) = self.start.split_once(ARN_TAIL).filter(|(account, _)| !account.contains("aws-managed"))?;
        Some(Self { start: name.trim_start_matches('/').to_owned(), end: self.end })
    }

    fn is_blank(&self) -> bool {
        self.start.is_empty() && self.end.as_deref() == Some("")
    }

    fn may_equal(&self, other: &Self) -> bool {
        match (&self.end, &other.end) {
            (None, None) => self.start == other.start,
            (None, Some(end)) => self.start.starts_with(&other.start) && self.start.ends_with(end),
            (Some(_), None) => other.may_equal(self),
            (Some(a), Some(b)) => {
                (self.start.starts_with(&other.start) || other.start.starts_with(&self.start))
                    && (a.ends_with(b) || b.ends_with(a))
            }
        }
    }
}
