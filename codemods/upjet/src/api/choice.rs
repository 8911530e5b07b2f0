//! The fields that the option `fields` names.

use crate::OptionalFieldOptions;

pub struct Choice<'o> {
    names: &'o [String],
    is_everything: bool,
}

impl<'o> Choice<'o> {
    pub fn new(options: &'o OptionalFieldOptions) -> Self {
        Self { names: &options.fields, is_everything: options.fields.iter().any(|name| name == "*") }
    }

    /// A file that declares a named resource's parameters holds one of these.
    pub fn markers(&self) -> Vec<String> {
        if self.is_everything {
            return vec![super::roots::TF_TAG.to_owned()];
        }
        let kinds = self.names.iter().filter_map(|name| name.split('.').next());
        kinds.flat_map(|kind| [format!("{kind}Parameters"), format!("{kind}InitParameters")]).collect()
    }

    /// Go's spelling of the path differs from the manifest's only in case, so either will do.
    pub fn names(&self, field: &str) -> bool {
        let kind = |name| str::split(name, '.').next();
        self.is_everything
            || self.names.iter().any(|name| kind(name) == kind(field) && name.eq_ignore_ascii_case(field))
    }

    /// Whether any field of a kind or a block is named.
    pub fn names_inside(&self, outer: &str) -> bool {
        self.is_everything || self.names.iter().any(|name| is_inside(name, outer))
    }
}

pub(super) fn is_inside(name: &str, outer: &str) -> bool {
    name.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'))
}
