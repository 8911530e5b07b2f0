//! What Terraform creates before a block. Unlike a trace, this is as coarse as Terraform's own graph: reading one key
//! of a local waits for all of it.

use iacfix_grammars::hcl::StepKind;

use super::{Block, Expr, Mention, Module, Name, Section, Site, closure};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node<'p> {
    Declared(Site<'p>),
    Expr(Expr<'p>),
    /// What a module's calls wait for before anything in it starts.
    Start(Module<'p>),
    /// Everything in a module.
    End(Module<'p>),
}

impl<'p> Block<'p> {
    /// The resources, data sources and remote modules that this waits for, nearest first, under any caller in sight.
    /// The call of a local module waits for everything in it.
    pub fn dependencies(self) -> Vec<Self> {
        self.dependencies_until(|_| false)
    }

    /// Like [`dependencies`](Self::dependencies), without what is reached only through a block that `stop` accepts.
    pub fn dependencies_until(self, stop: impl Fn(Site<'p>) -> bool) -> Vec<Self> {
        let nodes = closure(successors(whole_call(self.site)), |node| match node {
            Node::Declared(site) if stop(site) => Vec::new(),
            _ => successors(node),
        });
        let blocks = nodes.into_iter().filter_map(|node| match node {
            Node::Declared(site) if matches!(site.section(), Section::Resource | Section::Data | Section::Module) => {
                site.block()
            }
            _ => None,
        });
        blocks.collect()
    }

    /// Whether this is created after any of `others`, by `depends_on` or by a chain of references.
    pub fn waits_for(self, others: &[Block]) -> bool {
        let is_wanted =
            |node: &Node| matches!(node, Node::Declared(site) if others.iter().any(|other| site.is(other.site)));
        let mut found = false;
        closure([whole_call(self.site)], |node| {
            let next = if found { Vec::new() } else { successors(node) };
            found |= next.iter().any(is_wanted);
            next
        });
        found
    }

    /// Whether adding `other` to this block's `depends_on` would give a `Cycle` error.
    pub fn would_cycle_with(self, other: Block) -> bool {
        self.is(other) || other.waits_for(&[self])
    }
}

fn successors<'p>(node: Node<'p>) -> Vec<Node<'p>> {
    match node {
        Node::Expr(expr) => expr.mentions().into_iter().flat_map(named).collect(),
        Node::Declared(site) if site.section() == Section::Local => {
            site.local().map(|local| Node::Expr(local.value())).into_iter().collect()
        }
        Node::Declared(site) => {
            let values =
                site.block().into_iter().flat_map(Block::all_attributes).map(|attribute| Node::Expr(attribute.value()));
            values.chain([Node::Start(site.module)]).collect()
        }
        Node::Start(module) => {
            let gates = |&call: &Site<'p>| -> Vec<_> {
                let values = ["count", "for_each", "depends_on"].into_iter().filter_map(|name| call.passes(name));
                values.map(Node::Expr).chain([Node::Start(call.module)]).collect()
            };
            module.callers().iter().flat_map(gates).collect()
        }
        Node::End(module) => {
            let declared = [Section::Resource, Section::Data, Section::Output]
                .into_iter()
                .flat_map(|section| module.sites(section));
            declared.map(Node::Declared).chain(module.sites(Section::Module).map(whole_call)).collect()
        }
    }
}

fn named(mention: Mention) -> Vec<Node> {
    match (mention.name, mention.declaration()) {
        (Name::Variable(name), _) => {
            mention.expr.module().callers().iter().filter_map(|call| call.passes(name)).map(Node::Expr).collect()
        }
        (_, Some(call)) if call.section() == Section::Module => {
            // Terraform narrows a reference to one output only when no computed index comes before it.
            let mut fixed = mention.steps.iter().take_while(|&step| mention.step_key(step).is_some());
            let output = fixed.find_map(|step| match &step.kind {
                StepKind::Attribute(name) => call.called_module(None)?.declared(&format!("output.{name}")).next(),
                _ => None,
            });
            vec![output.map_or_else(|| whole_call(call), Node::Declared)]
        }
        (_, declared) => declared.map(Node::Declared).into_iter().collect(),
    }
}

fn whole_call(call: Site) -> Node {
    call.called_module(None).map_or(Node::Declared(call), Node::End)
}
