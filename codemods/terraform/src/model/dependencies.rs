//! What Terraform creates before a block. Unlike a value, this is as coarse as Terraform's own graph: reading one key
//! of a local waits for all of it.

use iacfix_grammars::hcl::StepKind;

use super::{Attribute, Block, Expr, Mention, Module, Name, Section, Site, closure, distinct};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node<'p> {
    Declared(Site<'p>),
    Expr(Expr<'p>),
    /// An address in quotes, as `depends_on` had them in Terraform 0.11.
    Quoted(Site<'p>, &'p str),
    /// What a module's calls wait for before anything in it starts.
    Start(Module<'p>),
    Configuration(Block<'p>),
    /// Everything in a module.
    End(Module<'p>),
}

impl<'p> Block<'p> {
    /// The resources, data sources and remote modules that this waits for, nearest first.
    /// The call of a local module waits for everything in it.
    pub fn dependencies(self) -> Vec<Self> {
        self.dependencies_until(|_| false)
    }

    /// Like [`dependencies`](Self::dependencies), without what is reached only through a block that `stop` accepts.
    pub fn dependencies_until(self, stop: impl Fn(Site<'p>) -> bool) -> Vec<Self> {
        Self::dependencies_of(&[self], stop)
    }

    /// The same for several blocks at once.
    pub fn dependencies_of(blocks: &[Self], stop: impl Fn(Site<'p>) -> bool) -> Vec<Self> {
        let nodes = closure(blocks.iter().flat_map(|block| block.successors(whole_call(block.site))), |node| {
            let is_stop = matches!(node, Node::Declared(site) if stop(site));
            (!is_stop).then(|| blocks[0].successors(node)).into_iter().flatten()
        });
        let blocks = nodes.into_iter().filter_map(|node| match node {
            Node::Declared(site) if site.section().has_provider() || site.section() == Section::Module => site.block(),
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
            let next = (!found).then(|| self.successors(node)).into_iter().flatten();
            found |= next.clone().any(|node| is_wanted(&node));
            next
        });
        found
    }

    /// Whether adding `other` to this block's `depends_on` would give a `Cycle` error.
    pub fn would_cycle_with(self, other: Block) -> bool {
        self.is(other) || other.waits_for(&[self])
    }

    fn successors(self, node: Node<'p>) -> impl Iterator<Item = Node<'p>> + Clone {
        let project = self.module().project();
        project.indexes.successors.get(node, || project.keep_all(&distinct(successors(node)))).iter().copied()
    }
}

fn successors<'p>(node: Node<'p>) -> Vec<Node<'p>> {
    match node {
        Node::Expr(expr) => expr.mentions().into_iter().flat_map(named).collect(),
        Node::Quoted(site, address) => {
            let address = address.split('[').next().unwrap_or(address);
            site.module.declared(address).take(1).map(whole_call).collect()
        }
        Node::Declared(site) if site.section() == Section::Local => site
            .overriders()
            .last()
            .unwrap_or(site)
            .attribute()
            .map(|local| Node::Expr(local.value()))
            .into_iter()
            .collect(),
        Node::Declared(site) => {
            let values = site.block().into_iter().flat_map(Block::all_attributes).flat_map(edges_of);
            values.chain(provider_of(site)).chain([Node::Start(site.module)]).collect()
        }
        Node::Start(module) => {
            let Some(call) = module.call().and_then(Site::block) else { return Vec::new() };
            let gates = ["count", "for_each", "depends_on"].into_iter().filter_map(|name| call.attribute(name));
            let enabled = call.lifecycle("enabled").map(Node::Expr);
            gates.flat_map(edges_of).chain(enabled).chain([Node::Start(call.module())]).collect()
        }
        Node::Configuration(provider) => provider.all_attributes().into_iter().flat_map(edges_of).collect(),
        Node::End(module) => {
            let declared = [Section::Resource, Section::Data, Section::Ephemeral, Section::Output]
                .into_iter()
                .flat_map(|section| module.sites(section));
            declared.map(Node::Declared).chain(module.sites(Section::Module).map(whole_call)).collect()
        }
    }
}

fn edges_of(attribute: Attribute) -> Vec<Node> {
    let listed = attribute.value().elements().filter(|_| attribute.name() == "depends_on").unwrap_or_default();
    let quoted = listed.into_iter().filter_map(Expr::literal).map(|address| Node::Quoted(attribute.site, address));
    let value = Some(attribute.value()).filter(|value| value.literal().is_none());
    quoted.chain(value.map(Node::Expr)).collect()
}

/// A resource waits for what its provider is configured from.
fn provider_of(site: Site) -> Option<Node> {
    let resource = site.block().filter(|_| site.section().has_provider())?;
    let configuration = resource.provider().block?;
    Some(Node::Configuration(configuration))
}

fn named(mention: Mention) -> Vec<Node> {
    match (mention.name, mention.declaration()) {
        (Name::Variable(name), _) => {
            mention.expr.module().call().and_then(|call| call.passes(name)).map(Node::Expr).into_iter().collect()
        }
        (_, Some(call)) if call.section() == Section::Module => {
            // Terraform narrows a reference to one output only when no computed index comes before it.
            let mut fixed = mention.steps.iter().take_while(|&step| mention.step_key(step).is_some());
            let output = fixed.find_map(|step| match &step.kind {
                StepKind::Attribute(name) => call.called_module(None)?.declaration(Section::Output, "", name),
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
