//! ARNs that are put together by hand.

use super::Fault;
use super::document::Field;
use crate::editor::GAP;
use crate::families::quoted::looks_unevaluated;
use crate::model::Piece;
use crate::prelude::*;

/// Stands for a gap that holds no colon.
pub const WORD: char = '\u{1}';

const IAM_PATHS: [&str; 16] = [
    "user",
    "federated-user",
    "role",
    "group",
    "instance-profile",
    "mfa",
    "server-certificate",
    "policy",
    "sms-mfa",
    "saml-provider",
    "oidc-provider",
    "report",
    "access-report",
    "assumed-role",
    "delegation-request",
    "root",
];

/// The fields after `arn:`, as far as no gap can hold a colon.
pub struct Arn {
    pub fields: Vec<String>,
    /// Whether the last of those is the end of the ARN, or its resource.
    pub is_whole: bool,
}

impl Arn {
    pub fn read(value: Value) -> Option<Self> {
        let is_word = |gap: Value| {
            let reads = |it: &Reference| {
                matches!(it.type_name, "aws_caller_identity" | "aws_region" | "aws_partition")
                    && it.attribute != Some("arn")
            };
            matches!(gap, Value::Reference(it) if reads(it))
        };
        let piece = |piece| match piece {
            Piece::Known(text, _) => text.to_owned(),
            Piece::Gap(gap) => if is_word(gap) { WORD } else { GAP }.to_string(),
        };
        let text: String = value.pieces().into_iter().map(piece).collect();
        let mut fields: Vec<_> = text.strip_prefix("arn:")?.splitn(5, ':').map(str::to_owned).collect();
        let unsure = fields.iter().take(4).position(|field| field.contains(GAP));
        // With all its colons written out, a gap can only be a field.
        let is_whole = unsure.is_none() || fields.len() == 5 && fields[1] == "iam";
        fields.truncate(unsure.filter(|_| !is_whole).unwrap_or(5));
        Some(Self { fields, is_whole })
    }

    pub fn field(&self, at: usize) -> &str {
        self.fields.get(at).map_or("", String::as_str)
    }

    /// What is wrong with it wherever it stands.
    pub fn fault(&self) -> Option<&'static str> {
        let (partition, resource) = (self.field(0), self.field(4));
        let is_partition =
            |it: &str| it.starts_with("aws") && !it.contains(WORD) || it.contains(['*', '$']) || it.len() == 1;
        let is_path = |path: &str| path.contains([GAP, WORD, '*', '$']) || IAM_PATHS.contains(&path);
        match self.field(1) {
            _ if !self.fields.is_empty() && !is_partition(partition) => Some("has no such partition"),
            // IAM fills in the rest of one that ends in a wildcard.
            _ if self.is_whole && self.fields.len() < 5 && self.fields.last().is_some_and(|last| last != "*") => {
                Some("has too few fields")
            }
            "iam" if !self.field(2).is_empty() && !self.field(2).contains(GAP) && self.fields.len() > 3 => {
                Some("has a region, which IAM's have not")
            }
            "iam" if self.fields.len() == 5 && !is_path(resource.split('/').next()?) => {
                Some("names nothing that IAM has")
            }
            _ => None,
        }
    }
}

pub fn resource(field: Field) -> Option<Fault> {
    // `wrong-reference` has the values that start with a reference.
    let Value::Text(text) = field.value else { return None };
    let (start, shown) = (text.pieces.first()?.known()?, || field.value.shown());
    if looks_unevaluated(&field.value.sketch()) {
        return None;
    }
    match Arn::read(field.value) {
        Some(arn) => Some(field.advised(
            format!("the resource {1} {0}", arn.fault()?, shown()),
            "Write `arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE`.",
        )),
        None if start.starts_with('*') || "arn:".starts_with(start) => None,
        None if start.trim_start().starts_with("arn:") => Some(
            field.rewritten(format!("the resource {} starts with a space", shown()), field.value.sketch().trim_start()),
        ),
        None => Some(field.advised(format!("the resource {} is not an ARN", shown()), "Give the resource's ARN.")),
    }
}
