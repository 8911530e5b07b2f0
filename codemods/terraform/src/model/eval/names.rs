//! The value of the name that starts a traversal.

use iacfix_grammars::hcl::{self, ExprKind, Step, StepKind};

use crate::model::reads::Reads;
use crate::model::{Cause, Expr, Key, Name, Reference, Role, Section, Site, Value};

impl<'p> Expr<'p> {
    pub fn traversal(self, base: &'p hcl::Expr, steps: &'p [Step]) -> Value<'p> {
        let (start, used) = match &base.kind {
            ExprKind::Variable(root) => self.name(root, steps),
            _ => (self.at(base).evaluate(), 0),
        };
        self.follow(start, &steps[used..])
    }

    /// Also gives how many of the steps are part of the name.
    fn name(self, root: &'p str, steps: &'p [Step]) -> (Value<'p>, usize) {
        let (module, project) = (self.module(), self.module().project());
        if let Some(bound) = self.site.bound(root) {
            return (bound, 0);
        }
        let word = |index: usize| match &steps.get(index)?.kind {
            StepKind::Attribute(name) => Some(name.as_str()),
            _ => None,
        };
        let declared = |section, type_name, name| module.declaration(section, type_name, name);
        let declared_as = |section, type_name, name, declaration| {
            let (key, attribute, part, written) = (Key::Whole, None, None, None);
            project.reference(Reference {
                module,
                section,
                type_name,
                name,
                declaration,
                key,
                attribute,
                part,
                written,
            })
        };
        let object =
            |section, type_name, name| declared_as(section, type_name, name, declared(section, type_name, name));
        // Terragrunt can generate the file that declares it.
        let undeclared =
            |name| project.operation("undeclared", &[project.string(&format!("{} {root} {name}", module.address()))]);
        let of_declared = |section, name| declared(section, "", name).map_or_else(|| undeclared(name), Site::value);
        match (root, word(0), module.role()) {
            ("local", Some(name), _) => (of_declared(Section::Local, name), 1),
            (_, name, Role::Terragrunt { .. }) => self.terragrunt_name(root, name),
            ("var", Some(name), _) => (of_declared(Section::Variable, name), 1),
            ("module", Some(name), _) => (object(Section::Module, "module", name), 1),
            ("data", Some(type_name), _) if let Some(name) = word(1) => (object(Section::Data, type_name, name), 2),
            ("ephemeral", Some(type_name), _) if let Some(name) = word(1) => {
                (object(Section::Ephemeral, type_name, name), 2)
            }
            ("each" | "count", Some(part), _) => (self.of_any_instance(part), 1),
            ("terraform" | "tofu", Some("workspace"), _) => (module.workspace(), 1),
            ("path", Some(which @ ("module" | "root" | "cwd")), _) => {
                let folder = if which == "module" { module } else { module.root() };
                (project.unknown(Cause::Folder(folder.path().as_str()), &[]), 1)
            }
            (_, Some(name), _) if let Some(site) = declared(Section::Resource, root, name) => {
                (declared_as(Section::Resource, root, name, Some(site)), 1)
            }
            _ => self.of_any_element(object),
        }
    }

    /// `each.key`, `each.value` or `count.index`, in a block that stands for all its instances.
    fn of_any_instance(self, part: &str) -> Value<'p> {
        Reads::INSTANCE.note();
        let project = self.module().project();
        let block = Site { bindings: None, ..self.site }.block();
        let Some(repetition) = block.and_then(|block| block.repetition_value()) else { return project.untraced() };
        match part {
            "key" => project.any_key(repetition),
            "value" => project.any_element(repetition),
            _ => project.operation("count.index", &[repetition]),
        }
    }

    /// An iterator that is read apart from its loop, or else a resource that is not declared.
    fn of_any_element(self, object: impl Fn(Section, &'p str, &'p str) -> Value<'p>) -> (Value<'p>, usize) {
        let project = self.module().project();
        let Some(mention) = self.mention() else { return (project.untraced(), 0) };
        let value = match mention.name {
            Name::IteratorKey(collection) => project.any_key(collection.evaluate()),
            Name::IteratorValue(collection) => project.any_element(collection.evaluate()),
            Name::Object { section, type_name, name } => object(section, type_name, name),
            _ => project.untraced(),
        };
        (value, mention.steps_in_name)
    }
}

impl<'p> Site<'p> {
    /// The value of a local, a variable, an output or an entry of a var file.
    pub fn value(self) -> Value<'p> {
        let (project, site) = (self.module.project(), Site { bindings: None, ..self });
        project.remembered(project.memo_of(site), || {
            let written = match site.section() {
                Section::Variable => return site.variable_value(),
                Section::Output => {
                    site.block().inspect(|output| output.note_if_sensitive()).and_then(|it| it.attribute("value"))
                }
                _ => site.overriders().last().unwrap_or(site).attribute(),
            };
            written.map_or_else(|| project.untraced(), |written| written.value().evaluate())
        })
    }
}
