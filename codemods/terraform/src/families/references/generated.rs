//! What the generated facts say an argument takes, against what a reference gives.

use iacfix_facts::{Id, Source, Takes};

use super::{finding, held, is_echo, reread, spelt};
use crate::facts::TypeFacts;
use crate::model::Site;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Arn,
    Name,
    Id,
    Url,
}

impl Form {
    pub fn of(reference: Reference) -> Option<Self> {
        let gives = reference.facts().gives.filter(|gives| gives.kind.is_some() && !is_echo(reference))?;
        match (reference.attribute?, gives.id) {
            ("arn", _) => Some(Self::Arn),
            (read, id) if read == "id" || Some(read) == gives.same_as => match id {
                Id::Arn => Some(Self::Arn),
                Id::Argument => Some(Self::Name),
                Id::Opaque | Id::Path => Some(Self::Id),
                Id::Url => Some(Self::Url),
                Id::Composite => None,
            },
            // Google's computed names are paths.
            ("name", _) if reference.facts().cloud != Some(Cloud::Google) => Some(Self::Name),
            ("key_id", _) if reference.type_name == "aws_kms_key" => Some(Self::Id),
            _ => None,
        }
    }

    pub fn described(self) -> &'static str {
        match self {
            Self::Arn => "an ARN",
            Self::Name => "a name",
            Self::Id => "an id",
            Self::Url => "a URL",
        }
    }

    /// The attribute that has this form.
    pub fn attribute(self, facts: &TypeFacts) -> Option<&'static str> {
        let (gives, schema) = (facts.gives?, facts.schema?);
        let attribute = match (self, gives.id) {
            (Self::Arn, _) => "arn",
            (Self::Name, Id::Argument) => gives.same_as?,
            (Self::Name, _) => "name",
            (Self::Id, Id::Opaque | Id::Path) => "id",
            _ => return None,
        };
        (attribute == "id" || schema.has_attribute(attribute)).then_some(attribute)
    }
}

pub fn has_facts(site: Site) -> bool {
    site.section().has_provider() && !site.facts().takes.is_empty()
}

/// `reported` are the arguments that a written row has a finding on.
pub fn check_forms<'p>(user: Block<'p>, reported: &[Expr<'p>], context: &mut Context) {
    each_reference(user, context, |takes, _, argument, reference, context| {
        let (path, argument) = (takes.path, argument.value());
        let Some(given) = Form::of(reference).filter(|_| !reported.contains(&argument)) else { return };
        let forms = [(takes.arn, Form::Arn), (takes.name, Form::Name), (takes.id, Form::Id)];
        let wanted: Vec<_> = forms.into_iter().filter_map(|(is_taken, form)| is_taken.then_some(form)).collect();
        let is_right_kind = kind(reference).is_some_and(|kind| takes.kinds.contains(kind));
        let is_enforced = takes.source == Source::Provider && !takes.name;
        if wanted.contains(&given) || !is_right_kind && !is_enforced || is_ignored(user, path) {
            return;
        }
        let (source, is, needs) = (spelt(reference), given.described(), wanted[0].described());
        let message = format!("{user} gives `{path}` {source}, which is {is}, and it takes {needs}");
        let finding = finding(argument, reference, path, message);
        match wanted.iter().find_map(|form| form.attribute(reference.facts())) {
            Some(attribute) if is_right_kind || takes.kinds.is_empty() => {
                context.report_harmless(reread(
                    finding,
                    argument,
                    reference,
                    &format!("{{{attribute}}}"),
                    Impact::InPlace,
                ));
            }
            // Without an attribute of that form, its `id` may well be one.
            Some(_) => context.report(finding.flag(format!("Give it {needs} of {}.", kinds(takes)))),
            None => {}
        }
    });
}

/// Ids of one kind of resource in the argument for another.
pub fn check_kinds<'p>(user: Block<'p>, reported: &[Expr<'p>], context: &mut Context) {
    each_reference(user, context, |takes, block, argument, reference, context| {
        let (path, value) = (takes.path, argument.value());
        if reported.contains(&value) || !is_wrong_kind(takes, reference) || is_ignored(user, path) {
            return;
        }
        let message = format!("{user} gives `{path}` {}, and it takes {}", spelt(reference), kinds(takes));
        let finding = finding(value, reference, path, message);
        let parent = |path: &'static str| path.rsplit_once('.').unwrap_or(("", path));
        let fits = |other: &&Takes| {
            parent(other.path).0 == parent(path).0 && kind(reference).is_some_and(|kind| other.kinds.contains(kind))
        };
        let siblings: Vec<_> = user.site.facts().takes.iter().filter(fits).map(|other| parent(other.path).1).collect();
        let advice = match siblings[..] {
            [sibling] if block.attribute(sibling).is_none() => format!("Refer to that, or pass this as `{sibling}`."),
            _ => "Refer to a resource of that kind.".to_owned(),
        };
        context.report(finding.flag(advice));
    });
}

fn is_wrong_kind(takes: &Takes, reference: Reference) -> bool {
    let Some(gives) = reference.facts().gives.filter(|_| !takes.kinds.is_empty()) else { return false };
    if gives.kind.is_none_or(|kind| takes.kinds.contains(kind)) {
        return false;
    }
    let wanted = || takes.kinds.iter().map(|kind| TypeFacts::of(kind).gives);
    match (Form::of(reference), gives.id) {
        // A validator knows an Azure id's type by its path.
        (Some(Form::Id), Id::Path) => takes.source == Source::Provider,
        (Some(Form::Id), _) if takes.id && gives.prefix.is_some() => {
            wanted().all(|it| it.and_then(|it| it.prefix).is_some_and(|prefix| Some(prefix) != gives.prefix))
        }
        // No other resource can stand for a role or a policy, and neither can stand for the other.
        (Some(Form::Arn | Form::Name), _) if reference.type_name.starts_with("aws_iam_") => {
            const DISTINCT: [&str; 5] =
                ["aws_iam_group", "aws_iam_instance_profile", "aws_iam_policy", "aws_iam_role", "aws_iam_user"];
            let is_named_alike = Form::of(reference) == Some(Form::Name);
            !is_named_alike
                && DISTINCT.contains(&reference.type_name)
                && takes.kinds.iter().all(|it| DISTINCT.contains(&it))
        }
        _ => false,
    }
}

fn each_reference<'p>(
    user: Block<'p>,
    context: &mut Context,
    check: impl Fn(&'static Takes, Block<'p>, Attribute<'p>, Reference<'p>, &mut Context),
) {
    context.each("takes", &user.site.facts().takes, |takes, context| {
        for (block, argument) in user.arguments_at(takes.path) {
            held(argument.value().evaluate()).into_iter().for_each(|it| check(takes, block, argument, it, context));
        }
    });
}

fn is_ignored(user: Block, path: &str) -> bool {
    user.ignores(path.split('.').next().unwrap_or(path))
}

fn kind(reference: Reference) -> Option<&'static str> {
    reference.facts().gives?.kind
}

fn kinds(takes: &Takes) -> String {
    format!("a `{}`", Vec::from_iter(takes.kinds.iter()).join("` or a `"))
}
