//! Writes IAM policy attachments.

use crate::editor::Editor;
use crate::model::{Block, Expr};

/// One `aws_iam_{role,user,group}_policy_attachment`, repeated as an existing resource is.
pub struct Attachment<'a, 'p> {
    /// The resource that gives it its name, `count` or `for_each`, and `provider`.
    pub origin: Block<'p>,
    /// `role`, `user` or `group`.
    pub principal: &'a str,
    /// What sets it apart from others of the same origin, if there are others.
    pub named_after: Option<Expr<'p>>,
    pub comments: &'a [&'a str],
    /// Its other arguments, one to a line.
    pub arguments: String,
}

impl<'p> Attachment<'_, 'p> {
    /// Its address, which is free in the module, and its text.
    pub fn write(self, edit: &mut Editor<'p>) -> (String, String) {
        let kind = format!("aws_iam_{}_policy_attachment", self.principal);
        let wanted = [Some(self.origin.name().to_owned()), self.named_after.and_then(label)].into_iter().flatten();
        let name = edit.free_name(self.origin.module(), &kind, &wanted.collect::<Vec<_>>().join("_"));
        let meta = ["provider", "count", "for_each"].into_iter().filter_map(|name| self.origin.attribute(name));
        let meta: String =
            meta.map(|argument| format!("{} = {}\n", argument.name(), argument.value().text())).collect();
        let gap = if meta.is_empty() { "" } else { "\n" };
        let block = format!("resource \"{kind}\" \"{name}\" {{\n{meta}{gap}{}\n}}", self.arguments);
        (format!("{kind}.{name}"), [self.comments, &[&block]].concat().join("\n"))
    }
}

/// The attachment that gives this principal the same policy as `old` already. Destroying either twin would detach it.
pub fn existing_attachment<'p>(old: Block<'p>, principal: &str, member: Expr<'p>) -> Option<Block<'p>> {
    let policy = old.value("policy_arn")?;
    old.module().resources(&[&format!("aws_iam_{principal}_policy_attachment")]).into_iter().find(|other| {
        let has = |argument, wanted| other.value(argument).is_some_and(|given| given.equals(wanted));
        has(principal, member) && has("policy_arn", policy) && other.accompanies(old)
    })
}

/// The name of the resource that a value refers to, or the last word of its text, in snake case.
fn label(value: Expr) -> Option<String> {
    let text = value.only_reference().map_or(value.literal().unwrap_or(value.text()), |reference| reference.name);
    let last = text.rsplit(['/', '.']).next()?;
    let mut label = String::new();
    for (previous, next) in std::iter::once(' ').chain(last.chars()).zip(last.chars()) {
        let starts_word =
            !previous.is_ascii_alphanumeric() || next.is_ascii_uppercase() && !previous.is_ascii_uppercase();
        if next.is_ascii_alphanumeric() {
            label.extend((starts_word && !label.is_empty()).then_some('_'));
            label.push(next.to_ascii_lowercase());
        }
    }
    Some(label).filter(|label| !label.is_empty())
}
