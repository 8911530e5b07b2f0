//! References to resources, data sources and modules, and whether two name the same instance.

use super::{Identity, Length, Value};
use crate::facts::TypeFacts;
use crate::model::{Block, Expr, Module, Section, Site, identified_by};

/// Such as `aws_subnet.private["a"].id`. What it names may be declared nowhere.
#[derive(Clone, Copy)]
pub struct Reference<'p> {
    pub module: Module<'p>,
    pub section: Section,
    /// The type, or `module`.
    pub type_name: &'p str,
    pub name: &'p str,
    pub declaration: Option<Site<'p>>,
    pub key: Key<'p>,
    /// The first attribute or output that is read. `None` for the whole object.
    pub attribute: Option<&'p str>,
    /// The steps after that attribute, if there are any.
    pub part: Option<Identity>,
    /// The expression that ends with the attribute.
    pub written: Option<Expr<'p>>,
}

identified_by!(Reference, |it| (it.module, it.section, it.type_name, it.name, it.key, it.attribute, it.part));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key<'p> {
    /// No index: the only instance, or all of them.
    Whole,
    Literal(&'p str),
    /// One instance, by a key that is not known.
    Computed(Identity),
    /// Each instance in turn, as in a splat, a `for` or an index that differs from instance to instance.
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sameness {
    Same,
    /// It can't be told.
    Maybe,
    Different,
}

impl<'p> Reference<'p> {
    pub fn address(self) -> String {
        format!("{}{}.{}", self.section.prefix(), self.type_name, self.name)
    }

    pub fn is_resource(self, types: &[&str]) -> bool {
        self.section == Section::Resource && types.contains(&self.type_name)
    }

    pub fn facts(self) -> &'static TypeFacts {
        let undeclared = || TypeFacts::of(&format!("{}{}", self.section.prefix(), self.type_name));
        self.declaration.map_or_else(undeclared, Site::facts)
    }

    /// The block, standing for any of its instances.
    pub fn block(self) -> Option<Block<'p>> {
        self.declaration?.block()
    }

    /// The block, with `each` or `count` as the key has them if that is known.
    pub fn instance(self) -> Option<Block<'p>> {
        let block = self.block()?;
        Some(if let Key::Literal(key) = self.key { block.instance(key).unwrap_or(block) } else { block })
    }

    /// Whether this names some instance of a top-level block.
    pub fn names(self, block: Block) -> bool {
        self.declaration.is_some_and(|declared| declared.is(block.site))
    }

    /// Whether two references name the same instance. The attributes that they read don't matter.
    pub fn sameness(self, other: Reference) -> Sameness {
        let same_block = (self.section, self.type_name, self.name) == (other.section, other.type_name, other.name);
        if !same_block || !self.module.overlaps(other.module) {
            return Sameness::Different;
        }
        match (self.key, other.key) {
            (Key::Literal(a), Key::Literal(b)) if a != b => Sameness::Different,
            _ if !self.module.is(other.module) => Sameness::Maybe,
            (Key::Whole, Key::Whole) | (Key::Literal(_), Key::Literal(_)) => Sameness::Same,
            (Key::Computed(a), Key::Computed(b)) if a == b => Sameness::Same,
            _ if self.block().is_some_and(Block::has_one_instance_at_most) => Sameness::Same,
            _ => Sameness::Maybe,
        }
    }

    pub(super) fn identity(self) -> Identity {
        // With a key that is not known, an attribute can still be told from that of another instance by its block's.
        let key = if self.key == Key::Any { self.written.map(|it| Identity::of(it.site.address())) } else { None };
        Identity::of((self, key))
    }

    /// The value that the source gives the argument which this reads, or that a plan has looked up.
    pub fn configured(self) -> Option<Value<'p>> {
        let is_lookup = self.section == Section::Data && self.part.is_none();
        self.written_value().or_else(|| is_lookup.then(|| self.planned())?)
    }

    /// The attribute's value in a saved plan.
    pub fn planned(self) -> Option<Value<'p>> {
        self.module.project().survey.plan.as_ref()?;
        self.instance()?.planned_value(self.attribute.filter(|_| self.part.is_none())?)
    }

    fn written_value(self) -> Option<Value<'p>> {
        let (attribute, project) = (self.attribute.filter(|_| self.part.is_none())?, self.module.project());
        let site = self.declaration.filter(|site| site.section() != Section::Module)?;
        let argument = if attribute == "id" { site.facts().id_argument()? } else { attribute };
        let block = site.block()?;
        block.attribute(argument).filter(|_| !block.ignores(argument))?;
        let instance = self.instance().filter(|it| matches!(self.key, Key::Whole) || it.is_one_instance())?;
        let written = instance.attribute(argument)?.value();
        // An option may refer back to the argument, so judging the options counts towards the depth too.
        let certain = || {
            let value = written.evaluate().resolved();
            let is_certain = |option: Value| !option.is_null() && option.known().as_deref() != Some("");
            if value.options().into_iter().all(is_certain) { value } else { Value::Failed }
        };
        let find = || Some(project.deeper(certain)).filter(|value| !matches!(value, Value::Failed));
        if project.may_keep_answers() { project.indexes.configured.get(written, find) } else { find() }
    }

    /// The list or map of instances, if this names all of a repeated block; the outputs, if it names a module.
    pub(super) fn collection(self) -> Option<Value<'p>> {
        if self.attribute.is_some() {
            return None;
        }
        if self.is_all_instances() {
            Some(self.block()?.references(self))
        } else {
            Some(self.called_module()?.outputs())
        }
    }

    /// Whether this is all the instances of a block. One that is declared nowhere may be.
    pub fn is_all_instances(self) -> bool {
        self.key == Key::Whole && self.attribute.is_none() && self.declaration.is_none_or(Site::is_repeated)
    }

    /// The module in sight that this is a call of.
    pub fn called_module(self) -> Option<Module<'p>> {
        if self.section != Section::Module || self.attribute.is_some() {
            return None;
        }
        self.declaration?.called_module(if let Key::Literal(key) = self.key { Some(key) } else { None })
    }

    /// How long a generated attribute is.
    pub(super) fn length(self) -> Length {
        let argument = |name| usize::try_from(self.instance()?.evaluate(name).as_int()?).ok();
        let exact = match (self.type_name, self.attribute.filter(|_| self.part.is_none())) {
            ("random_string" | "random_password", Some("result")) | ("random_string", Some("id")) => argument("length"),
            ("random_id", Some("hex")) if self.block().is_some_and(|it| it.attribute("prefix").is_none()) => {
                argument("byte_length").and_then(|bytes| bytes.checked_mul(2))
            }
            ("random_uuid", Some("result" | "id")) => Some(36),
            ("aws_caller_identity", Some("account_id" | "id")) => Some(12),
            _ => None,
        };
        exact.map_or(Length::default(), Length::exactly)
    }

    /// How the module that it is in spells the instance, unless its key is known only somewhere else.
    pub fn instance_address(self) -> Option<String> {
        match self.key {
            Key::Whole => Some(self.address()),
            Key::Literal(key) if self.block()?.attribute("count").is_some() => {
                Some(format!("{}[{key}]", self.address()))
            }
            Key::Literal(key) => Some(format!("{}[{}]", self.address(), iacfix_grammars::hcl::quoted(key))),
            Key::Computed(_) | Key::Any => None,
        }
    }
}
