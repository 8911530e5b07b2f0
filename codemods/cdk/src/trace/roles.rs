//! Roles, their default policies, and the constructs that wait for them.

use std::rc::Rc;

use super::Tracer;
use super::value::{Handle, Kind, Value};
use crate::catalog::{Class, Nature, PLAIN, ROLE, SeenAs};
use crate::graph::NodeId;

#[derive(Clone, Copy)]
pub struct Role {
    pub default_policy: NodeId,
    pub origin: RoleOrigin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoleOrigin {
    Created,
    /// Imported, or from code that can't be seen. It may turn out to be immutable.
    Elsewhere,
    /// It drops every grant.
    Immutable,
}

impl<'a> Tracer<'a> {
    /// The role of a new construct: itself, the one in its arguments, or a new one.
    pub(super) fn take_role(&mut self, handle: Handle, arguments: &[Value<'a>]) -> Value<'a> {
        let is_unseen = self.has_unseen_props(arguments);
        let origin = if is_unseen { RoleOrigin::Elsewhere } else { RoleOrigin::Created };
        if handle.class.nature == Nature::Role {
            return self.add_role(handle.node, origin);
        }
        let Some(usage) = handle.class.role else { return Value::Nothing };
        let given = self.given(arguments, usage.from).into_iter().next().unwrap_or(Value::Nothing);
        let role = self.each(&given, &mut |tracer, given| match given {
            Value::Nothing if usage.creates_one || is_unseen => {
                let node = tracer.graph.add(&ROLE, Some(handle.node), tracer.here);
                tracer.graph[node].label =
                    tracer.graph[handle.node].label.as_ref().map(|owner| format!("{owner}'s role").into());
                tracer.add_role(node, origin)
            }
            Value::Object(id) if let (Kind::Unknown(label), None) = (tracer[id].kind.clone(), tracer[id].construct) => {
                tracer[id].construct = Some(tracer.assumed_construct(&ROLE, label));
                tracer.role_of(&given)
            }
            _ => tracer.role_of(&given),
        });
        if usage.waits {
            self.each_role(&role, &mut |tracer, node, role| {
                let edges = [tracer.edge(role.default_policy), tracer.edge(node)];
                tracer.graph[handle.node].edges.extend(edges);
                tracer.waiters.entry(role.default_policy).or_default().push(handle.node);
            });
        }
        role
    }

    pub(super) fn import_role(&mut self, handle: Handle, arguments: &[Value<'a>]) -> Value<'a> {
        let is_frozen = matches!(self.given(arguments, "mutable")[..], [Value::Bool(false)]);
        let arn = arguments.first().and_then(Value::literal).unwrap_or_default();
        let is_foreign =
            arn.split(':').nth(4).zip(self.account_of(handle.node)).is_some_and(|(its, ours)| *its != *ours);
        self.add_role(handle.node, if is_frozen || is_foreign { RoleOrigin::Immutable } else { RoleOrigin::Elsewhere })
    }

    fn account_of(&mut self, node: NodeId) -> Option<Rc<str>> {
        let stacks: Vec<_> =
            self.graph.scopes(node).filter(|&scope| self.graph[scope].class.nature == Nature::Stack).collect();
        // A nested stack has the account of its parent.
        let arguments = self.made.get(stacks.last()?)?.arguments.clone();
        self.given(&arguments, "env.account").pop()?.literal()
    }

    /// `withoutPolicyUpdates`. What uses the result still waits for the real role's default policy.
    pub(super) fn immutable_role(&mut self, role: NodeId) -> Value<'a> {
        let Some(&real) = self.roles.get(&role) else { return self.unknown() };
        let node = self.graph.add(&ROLE, None, self.here);
        self.roles.insert(node, Role { origin: RoleOrigin::Immutable, ..real });
        Value::Construct(Handle { node, class: &ROLE, seen_as: SeenAs::Class })
    }

    fn add_role(&mut self, node: NodeId, origin: RoleOrigin) -> Value<'a> {
        let default_policy = self.graph.add(&PLAIN, Some(node), self.here);
        self.graph[default_policy].is_default_policy = true;
        self.roles.insert(node, Role { default_policy, origin });
        Value::Construct(Handle { node, class: &ROLE, seen_as: SeenAs::Class })
    }

    /// The role that a grant to this value goes to.
    pub(super) fn role_of(&mut self, grantee: &Value<'a>) -> Value<'a> {
        self.each(grantee, &mut |tracer, grantee| {
            let own = tracer.defines(&grantee, "grantPrincipal").then(|| tracer.member(&grantee, "grantPrincipal"));
            let Some(Handle { node, .. }) = tracer.handle(own.as_ref().unwrap_or(&grantee)) else {
                return Value::Nothing;
            };
            if tracer.roles.contains_key(&node) {
                return Value::Construct(Handle { node, class: &ROLE, seen_as: SeenAs::Class });
            }
            tracer.made.get(&node).map_or(Value::Nothing, |made| made.role.clone())
        })
    }

    /// An unknown value in a list of `class` is one, if the source has read a role from it.
    pub(super) fn infer_role_holders(&mut self, list: &Value<'a>, class: &'static Class) {
        for item in self.items(list) {
            let (&Value::Object(id), Some(usage)) = (&item, class.role) else { continue };
            if let (Kind::Unknown(label), None, Some(Value::Object(role))) =
                (self[id].kind.clone(), self[id].construct, self[id].field(usage.member))
                && self[role].is_unknown()
                && self[role].construct.is_none()
            {
                self[id].construct = Some(self.assumed_construct(class, label));
                let its_role = self.role_of(&item);
                self[role].construct = self.handle(&its_role);
            }
        }
    }

    pub(super) fn each_role(&mut self, roles: &Value<'a>, visit: &mut dyn FnMut(&mut Self, NodeId, Role)) {
        self.each_present(roles, &mut |tracer, value| {
            if let Some(Handle { node, .. }) = tracer.handle(&value)
                && let Some(&role) = tracer.roles.get(&node)
            {
                visit(tracer, node, role);
            }
        });
    }
}
