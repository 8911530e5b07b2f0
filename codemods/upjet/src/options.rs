//! The options of the upjet rules, as `iacfix.toml` spells them.

#[derive(Debug, Clone, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OptionalFieldOptions {
    /// Fields to change besides those whose doc comment asks for it, as `Kind.jsonName`. `"*"` is every list and map.
    pub fields: Vec<String>,
}

impl Default for OptionalFieldOptions {
    fn default() -> Self {
        Self { fields: vec!["Role.managedPolicyArns".to_owned()] }
    }
}
