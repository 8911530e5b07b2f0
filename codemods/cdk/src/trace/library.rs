//! The members of the library's constructs, as the table describes them.

use super::Tracer;
use super::value::{Handle, Value};
use crate::catalog::{Class, Member, ROLE, SeenAs};
use crate::graph::{Edge, NodeId};
use crate::guard::Guard;
use crate::project::Spot;

/// `source.node.addDependency(target)`. It covers what is added to either later, so its edges are drawn last.
pub struct Dependency<'a> {
    source: NodeId,
    pub target: Edge<'a>,
    /// Every resource of the source leads here, and from here to every resource of the target.
    pub junction: NodeId,
}

impl<'a> Tracer<'a> {
    /// Reads a property, or with `arguments`, calls a method.
    pub(super) fn construct_member(
        &mut self,
        handle: Handle,
        name: &str,
        arguments: Option<&[Value<'a>]>,
    ) -> Value<'a> {
        let member = match handle.class.member(name) {
            // A principal has the methods of its role.
            None if handle.seen_as != SeenAs::Class && name == "addToPrincipalPolicy" => ROLE.member(name),
            member => member,
        };
        let member = member.unwrap_or(Member::Unknown);
        if arguments.is_some() || !matches!(member, Member::Given(_) | Member::Part(_) | Member::Unknown) {
            return self.use_member(handle, name, member, arguments);
        }
        let key = (handle.node, name.to_owned());
        if let Some(value) = self.properties.get(&key) {
            return value.clone();
        }
        // The property is the same outside the branch that happens to read it first.
        let guards = std::mem::take(&mut self.guards);
        let value = self.use_member(handle, name, member, None);
        self.guards = guards;
        self.properties.insert(key, value.clone());
        value
    }

    pub(super) fn use_member(
        &mut self,
        handle: Handle,
        name: &str,
        member: Member,
        call: Option<&[Value<'a>]>,
    ) -> Value<'a> {
        let (itself, arguments) = (Value::Construct(handle), call.unwrap_or_default());
        let first = arguments.first().unwrap_or(&Value::Nothing);
        match member {
            Member::Attribute => Value::Token(handle.node),
            Member::Given(fallback) => {
                let made_with = self.arguments_of(handle.node);
                let given = self.given(&made_with, name).pop().unwrap_or(Value::Nothing);
                let is_unseen = self.has_unseen_props(&made_with) && matches!(fallback, Member::Part(_));
                let fallback = if is_unseen { Member::Unknown } else { *fallback };
                self.or_default(given, |tracer| tracer.use_member(handle, name, fallback, call))
            }
            Member::Through(other) => match self.construct_member(handle, other, None) {
                Value::Construct(other) => self.construct_member(other, name, call),
                unknown => unknown,
            },
            Member::View(noun) => {
                let view = Handle { class: Class::called(noun), seen_as: SeenAs::Class, ..handle };
                self.refer_to_arguments(view, arguments);
                Value::Construct(view)
            }
            Member::Part(noun) => self.part(handle, Class::called(noun), call, true),
            Member::Needs(noun) => self.part(handle, Class::called(noun), call, false),
            Member::Makes(noun) => {
                let arguments = [std::slice::from_ref(&itself), arguments].concat();
                let (made, props) = self.place(Class::called(noun), &arguments);
                self.build(made, props, None);
                self.refer(made.node, &[itself]);
                Value::Construct(made)
            }
            Member::Refers => {
                self.refer(handle.node, arguments);
                itself
            }
            Member::Formats => self.format(arguments),
            Member::Role => match self.role_of(&itself) {
                Value::Nothing => self.unknown(),
                role => role,
            },
            Member::Principal if matches!(handle.seen_as, SeenAs::Construct | SeenAs::Opaque) => {
                Value::Construct(Handle { seen_as: SeenAs::Opaque, ..handle })
            }
            Member::Principal => Value::Construct(Handle { seen_as: SeenAs::Principal, ..handle }),
            Member::ImmutableRole => self.immutable_role(handle.node),
            Member::Grant(repair) => self.grant(handle, first, &[itself], repair),
            Member::GrantWithList(repair, noun) => {
                arguments.get(1).into_iter().for_each(|list| self.infer_role_holders(list, Class::called(noun)));
                let named: Vec<_> = [itself].into_iter().chain(arguments.get(1).cloned()).collect();
                self.grant(handle, first, &named, repair)
            }
            Member::AddStatement(repair) => self.grant(handle, &itself, arguments, repair),
            Member::ApplyBefore => {
                self.ordered.insert(handle.node);
                arguments.iter().for_each(|later| self.add_dependency(later, std::slice::from_ref(&itself)));
                Value::Nothing
            }
            Member::AddDependency => {
                self.add_dependency(&itself, arguments);
                Value::Nothing
            }
            Member::Signals => {
                let signaller = self.handle(first).filter(|given| given.class.is_resource()).unwrap_or(handle);
                self.graph[signaller.node].runs_on_deploy = true;
                Value::Nothing
            }
            Member::Id => self.graph[handle.node].id.clone().map_or_else(|| self.unknown(), Value::Text),
            Member::Stack => {
                let node = self.graph.stack_of(handle.node).unwrap_or_else(|| self.graph.add_junction(self.here));
                Value::Construct(Handle { node, class: self.graph[node].class, seen_as: SeenAs::Class })
            }
            Member::Unknown => self.call_unknown(arguments),
        }
    }

    fn part(&mut self, owner: Handle, class: &'static Class, call: Option<&[Value<'a>]>, depends: bool) -> Value<'a> {
        let owners_arguments = self.arguments_of(owner.node);
        if matches!(self.given(&owners_arguments, class.switch)[..], [Value::Bool(false)]) {
            return self.unknown();
        }
        let node = self.graph.add(class, Some(owner.node), self.here);
        let label = self.graph[owner.node].label.as_ref().filter(|_| class.is_resource());
        self.graph[node].label = label.map(|owner| format!("{owner}'s {}", class.noun).into());
        let (from, to) = if depends { (node, owner.node) } else { (owner.node, node) };
        let edge = self.edge(to);
        self.graph[from].edges.push(edge);

        let (part, role) = (Handle { node, class, seen_as: SeenAs::Class }, self.role_of(&Value::Construct(owner)));
        self.build(part, call.unwrap_or(&owners_arguments), Some(role));
        Value::Construct(part)
    }

    pub(super) fn arguments_of(&self, node: NodeId) -> std::rc::Rc<[Value<'a>]> {
        self.made.get(&node).map(|made| made.arguments.clone()).unwrap_or_default()
    }

    fn add_dependency(&mut self, source: &Value<'a>, targets: &[Value<'a>]) {
        self.each_present(source, &mut |tracer, source| {
            let Some(Handle { node: source, .. }) = tracer.handle(&source) else { return };
            for target in tracer.edges_to(targets) {
                let junction = tracer.graph.add_junction(tracer.here);
                tracer.dependencies.push(Dependency { source, target, junction });
            }
        });
    }

    /// Draws the edges that could not be known until everything was made.
    pub(super) fn finish_graph(&mut self) {
        for (node, produce, guards) in std::mem::take(&mut self.lazies) {
            self.produce(node, &produce, guards, self.graph[node].origin);
        }
        for Dependency { source, target, junction } in &self.dependencies {
            let is_grant = self.grants.contains_key(&target.to);
            let targets = if is_grant { vec![target.to] } else { self.graph.resources_in(target.to) };
            self.ordered.extend(is_grant.then_some(target.to));
            self.graph[*junction].edges.extend(targets.into_iter().map(|to| Edge { to, ..target.clone() }));
            for resource in self.graph.resources_in(*source) {
                self.graph[resource].edges.push(Edge { to: *junction, ..target.clone() });
            }
        }
        for called in std::mem::take(&mut self.deploy_time_calls) {
            // The call may reach a function through its alias, but does not run what the function refers to.
            let passes = |node: NodeId| self.graph[node].class.role.is_none_or(|role| !role.waits);
            let reached = if passes(called) { self.graph.reachable(called, passes) } else { vec![called] };
            for node in reached {
                let node = &mut self.graph[node];
                node.runs_on_deploy |= node.class.is_callable;
            }
        }
        self.finish_grants_to_users();
    }

    fn produce(&mut self, token: NodeId, produce: &Value<'a>, guards: Vec<Guard>, origin: Spot<'a>) {
        (self.guards, self.here) = (guards, origin);
        let value = self.apply(produce, &Value::Nothing, &[]);
        self.refer(token, &[value]);
        self.guards.clear();
    }
}
