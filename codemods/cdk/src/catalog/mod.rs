//! What is known of the CDK library. The facts are in [`table`]; this file defines its columns.

mod table;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use table::{CLASSES, PLAIN, ROLE, STATEMENT};

/// One row of the table.
///
/// A list is a string of words. Names and members may end in `*`. An argument is given by its position after any scope
/// and id (`0`), by a key of the last argument (`role`, `options.role`), or as `*` for all of them.
#[derive(Debug)]
pub struct Class {
    /// What messages call it, and how other rows refer to it.
    pub noun: &'static str,
    /// Its classes and interfaces, as `module.Name`.
    pub names: &'static str,
    pub nature: Nature,
    pub role: Option<RoleUse>,
    /// The arguments that end up in its template.
    pub refers_to: &'static str,
    /// The arguments that CloudFormation runs while it deploys.
    pub runs: &'static str,
    /// The arguments that make CloudFormation wait for the resource's own software.
    pub signals_with: &'static str,
    /// Whether a trigger or a custom resource can run it.
    pub is_callable: bool,
    /// An argument of its owner that leaves this part out when it is `false`.
    pub switch: &'static str,
    pub own_grant: Option<OwnGrant>,
    members: &'static [(&'static str, Member)],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// Becomes a CloudFormation resource.
    Resource,
    /// A construct that only passes references on to whatever uses it.
    Step,
    /// The same, without a scope and an id.
    Value,
    Role,
    Stack,
}

#[derive(Debug, Clone, Copy)]
pub struct RoleUse {
    /// The arguments that may hold the role, or something that has one. The first that is given counts.
    pub from: &'static str,
    pub creates_one: bool,
    /// Whether the resource depends on the role and on its default policy.
    pub waits: bool,
    /// The member that holds the role, with `!` if it is optional, or nothing.
    pub member: &'static str,
}

/// A grant that a constructor makes.
#[derive(Debug, Clone, Copy)]
pub struct OwnGrant {
    pub to: Grantee,
    pub on: &'static str,
    pub repair: Repair,
}

#[derive(Debug, Clone, Copy)]
pub enum Grantee {
    Argument(&'static str),
    Itself,
    /// The resources whose definition holds this step.
    Users,
}

/// What reading or calling a member does.
#[derive(Debug, Clone, Copy)]
pub enum Member {
    /// A token that refers to the resource.
    Attribute,
    /// The argument of the same name, or else this.
    Given(&'static Member),
    /// The member of the same name on another member.
    Through(&'static str),
    /// The same resource, with the members of another row.
    View(&'static str),
    /// A resource of another row that depends on this one, and has the same role.
    Part(&'static str),
    /// The same, but this resource depends on it.
    Needs(&'static str),
    /// A construct of another row, made from an id and props. It depends on this one, and has a role of its own.
    Makes(&'static str),
    /// Its arguments end up in the resource's template.
    Refers,
    /// Its result holds the tokens of its arguments.
    Formats,
    Role,
    Principal,
    /// The role, wrapped so that it drops grants.
    ImmutableRole,
    /// Names the resource in the default policy of the first argument.
    Grant(Repair),
    /// The same, and names the second argument too, which lists constructs of this row.
    GrantWithList(Repair, &'static str),
    /// Adds its argument to the resource's default policy.
    AddStatement(Repair),
    ApplyBefore,
    AddDependency,
    /// Makes CloudFormation wait for the software of this resource, or of the one that it is given.
    Signals,
    Id,
    Stack,
    Unknown,
}

/// How a grant leaves the default policy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Repair {
    /// Grant to a `Policy`, which works from this minor version of CDK 2.
    Swap { since: u64 },
    /// Write the statement out: this action, on this member of the resource, which it has from this version.
    SpellOut { action: &'static str, resources: &'static str, since: u64 },
    /// Put the statement in a `Policy`. The feature flag, if any, makes CDK do so itself.
    Move { has_result: bool, flag: Option<&'static str> },
    /// A person can move it, as this says.
    ByHand(&'static str),
    /// The library makes the grant, so nobody can move it. This is the way out.
    Closed(&'static str),
}

/// What the type checker knows of a construct, which limits what a rewrite may write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SeenAs {
    Class,
    /// An interface that has the role, if the construct is not an imported one.
    Interface,
    /// The `grantPrincipal` of a construct whose role is in reach.
    Principal,
    /// A construct's type that does not lead to the role, such as `IInstance`.
    Construct,
    /// Not even a construct, as `IGrantable`.
    Opaque,
}

impl Class {
    /// The row of a class or interface, such as `aws-lambda.Function`.
    pub fn named(name: &str) -> Option<&'static Self> {
        static ROWS: LazyLock<HashMap<&str, &Class>> = LazyLock::new(|| {
            let names = |class: &'static Class| class.names.split_ascii_whitespace().map(move |name| (name, class));
            CLASSES.iter().copied().flat_map(names).collect()
        });
        static PREFIXES: LazyLock<Vec<(&str, &Class)>> =
            LazyLock::new(|| ROWS.iter().filter_map(|(name, &class)| Some((name.strip_suffix('*')?, class))).collect());

        let class = name.split_once('.').map(|(_, class)| class).filter(|class| !class.contains('.'))?;
        let by_prefix = || PREFIXES.iter().find(|(prefix, _)| name.starts_with(prefix) || class.starts_with(prefix));
        ROWS.get(name).or_else(|| by_prefix().map(|(_, class)| class)).copied()
    }

    pub fn called(noun: &str) -> &'static Self {
        CLASSES.iter().find(|class| class.noun == noun).expect("a test checks the nouns in the table")
    }

    pub fn member(&self, name: &str) -> Option<Member> {
        let common = if self.nature == Nature::Value { &[] } else { table::EVERY_CONSTRUCT };
        self.members.iter().chain(common).find(|(names, _)| lists(names, name)).map(|&(_, member)| member)
    }

    pub fn is_resource(&self) -> bool {
        matches!(self.nature, Nature::Resource | Nature::Role)
    }
}

/// How much of a construct a declared type shows.
pub fn seen_through(type_name: &str) -> SeenAs {
    let name = type_name.rsplit('.').next().unwrap_or_default();
    let is_interface = name.strip_prefix('I').is_some_and(|rest| rest.starts_with(char::is_uppercase));
    match name {
        "IRole" | "IFunction" | "IAlias" | "IVersion" => SeenAs::Interface,
        "IGrantable" | "IPrincipal" | "IConnectable" | "IDependable" => SeenAs::Opaque,
        _ if is_interface || matches!(name, "Construct" | "Resource") => SeenAs::Construct,
        _ => SeenAs::Class,
    }
}

/// The module that a specifier names, without its package: `core`, `aws-iam`. CDK v1 gives the same names.
pub fn module_of(specifier: &str) -> Option<&str> {
    let mut parts = specifier.split('/');
    match (parts.next()?, parts.next()) {
        ("constructs", None) => Some("constructs"),
        ("aws-cdk-lib" | "monocdk", None) => Some("core"),
        ("aws-cdk-lib" | "monocdk" | "@aws-cdk", Some(module)) => Some(module.trim_end_matches("-alpha")),
        _ => None,
    }
}

/// Whether a specifier belongs to CDK v1, whose scope v2 still uses for experimental modules and tools.
pub fn is_v1(specifier: &str) -> bool {
    let is_module = |name: &str| name == "core" || name.starts_with("aws-") && !name.contains("-alpha");
    specifier.split('/').next() == Some("monocdk") || specifier.strip_prefix("@aws-cdk/").is_some_and(is_module)
}

/// The module that an unbound name stands for in an excerpt.
pub fn conventional_module(name: &str) -> Option<String> {
    match name {
        "cdk" => Some("core".to_owned()),
        "sfn" => Some("aws-stepfunctions".to_owned()),
        "tasks" => Some("aws-stepfunctions-tasks".to_owned()),
        _ => lists("ec2 iam lambda autoscaling cognito ecs kms logs", name).then(|| format!("aws-{name}")),
    }
}

fn lists(words: &str, name: &str) -> bool {
    words
        .split_ascii_whitespace()
        .any(|word| word.strip_suffix('*').map_or(word == name, |start| name.starts_with(start)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_refer_to_rows_that_exist() {
        for class in CLASSES {
            assert!(std::ptr::eq(Class::called(class.noun), *class), "two rows are called {}", class.noun);
            for (_, member) in class.members.iter().chain(table::EVERY_CONSTRUCT) {
                let member = if let Member::Given(fallback) = member { fallback } else { member };
                if let Member::View(noun)
                | Member::Part(noun)
                | Member::Needs(noun)
                | Member::Makes(noun)
                | Member::GrantWithList(_, noun) = member
                {
                    Class::called(noun);
                }
            }
        }
    }
}
