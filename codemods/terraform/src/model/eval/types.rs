//! Conversion to a variable's type, which is where `optional()` fills in its defaults.

use iacfix_grammars::hcl::ExprKind;

use crate::model::{Entry, Expr, Map, Piece, Rest, Slot, Value};

impl<'p> Expr<'p> {
    /// `value` as the type that this expression names.
    pub(super) fn convert(self, value: Value<'p>) -> Value<'p> {
        let project = self.module().project();
        let (name, arguments) = match &self.bare().node.kind {
            ExprKind::Variable(name) => (name.as_str(), Vec::new()),
            _ => self.call().unwrap_or(("any", Vec::new())),
        };
        project.each_option(value, &|value| match (name, &arguments[..], value) {
            (_, _, Value::Null | Value::Failed) | ("any", ..) => value,
            ("string", _, Value::Number(..) | Value::Bool(_)) => project.text([Piece::Gap(value)]),
            ("number", _, Value::Text(_)) if let Some(number) = value.as_number() => {
                Value::Number(number, value.origins().first().copied())
            }
            ("bool", _, Value::Text(_)) => value.as_bool().map_or(value, Value::Bool),
            ("optional", [inner, ..], _) => inner.convert(value),
            ("list" | "set" | "map", &[element], _) => element.convert_elements(value.expanded(), name == "set"),
            ("object", &[attributes], _) => attributes.convert_object(value),
            _ => value,
        })
    }

    fn convert_slot(self, slot: Slot<'p>) -> Slot<'p> {
        self.module().project().lazily(move || self.convert(slot.get()))
    }

    fn convert_elements(self, collection: Value<'p>, is_set: bool) -> Value<'p> {
        let project = self.module().project();
        let rest = |rest: Rest<'p>| match rest.element {
            Slot::Ready(Value::Failed) => rest,
            element => Rest { element: self.convert_slot(element), ..rest },
        };
        match collection {
            Value::List(list) => {
                let items: Vec<_> = list.items.iter().map(|&item| self.convert_slot(item)).collect();
                let converted = project.list_of(&items, false, list.rest.map(rest));
                if is_set { project.to_set(converted) } else { converted }
            }
            Value::Map(map) => {
                let entries = map.entries.iter().map(|entry| Entry { value: self.convert_slot(entry.value), ..*entry });
                project.map(entries.collect(), map.rest.map(rest))
            }
            other => other,
        }
    }

    /// This is the object of attribute types.
    fn convert_object(self, value: Value<'p>) -> Value<'p> {
        let project = self.module().project();
        let (Value::Map(map), Some(types)) = (value.expanded(), self.entries()) else { return value };
        let entry = |(key, wanted): (Self, Self)| {
            let key = key.literal()?;
            Some(Entry::new(key, project.lazily(move || wanted.convert_attribute(map, key))))
        };
        project.map(types.into_iter().filter_map(entry).collect(), None)
    }

    /// This is the attribute's type.
    fn convert_attribute(self, map: &'p Map<'p>, key: &'p str) -> Value<'p> {
        let project = self.module().project();
        let default = self.call().filter(|(name, _)| *name == "optional").map(|(_, all)| all.get(1).copied());
        let given = match (map.entry(key), map.rest) {
            (Some(entry), _) if entry.is_certain => entry.value.get(),
            (None, None) if default.is_some() => Value::Null,
            (None, None) => project.untraced(),
            _ => project.either(project.untraced(), [project.at_key(Value::Map(map), key, None), Value::Null]),
        };
        self.convert(project.each_option(given, &|given| match (given, default) {
            (Value::Null, Some(Some(default))) => default.evaluate(),
            _ => given,
        }))
    }
}
