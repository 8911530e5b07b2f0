//! The options of the upjet rules, as `iacfix.toml` spells them.

use serde::{Deserialize, Deserializer, de};

#[derive(Debug, Clone, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OptionalFieldOptions {
    /// Fields to change besides those whose doc comment asks for it, as `Kind.jsonName`. `"*"` is every list and map.
    #[serde(deserialize_with = "field_names")]
    pub fields: Vec<String>,
}

impl Default for OptionalFieldOptions {
    fn default() -> Self {
        Self { fields: vec!["Role.managedPolicyArns".to_owned()] }
    }
}

/// An entry of any other form would select nothing, in silence.
fn field_names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let names = Vec::<String>::deserialize(deserializer)?;
    let is_word = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_');
    match names.iter().find(|&name| name != "*" && !(name.contains('.') && name.split('.').all(is_word))) {
        Some(name) => Err(de::Error::custom(format!("`{name}` is not `Kind.field`, `Kind.block.field` or `*`"))),
        None => Ok(names),
    }
}
