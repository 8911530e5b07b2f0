//! The scope and the construct id of a new policy.

use std::collections::HashSet;
use std::rc::Rc;

use iacfix_grammars::typescript::ast::{Expr, ExprKind};
use memchr::memmem;

use super::policy::{Move, PolicyMover, Unfixable};
use crate::interpreter::{Mark, Named, Visit};
use crate::knowledge::Class;
use crate::tree::guard::are_compatible;
use crate::tree::{CallId, NodeId};

pub struct Identity {
    pub scope: String,
    /// A string or a template.
    pub id: String,
    /// The ids that it will have, each with its scope.
    pub claims: Vec<String>,
}

/// An expression that goes in a template, to tell the policies of one call apart.
#[derive(Clone, Copy)]
struct Part<'a> {
    expr: &'a Expr,
    /// Whether to use the construct's hashed path, for want of a distinct id.
    is_address: bool,
}

impl<'a> PolicyMover<'_, 'a> {
    /// `action` says what the policy is for, such as `AttachVolume`.
    pub(super) fn identity(
        &mut self,
        cycle: &Move<'_, 'a>,
        receiver: &Expr,
        action: &str,
    ) -> Result<Identity, Unfixable> {
        let (scope, scopes) = self.scope(cycle, receiver)?;
        if scopes
            .iter()
            .flatten()
            .any(|&scope| cycle.call.grants.iter().any(|&grant| self.grants.is_awaited_in(grant, scope)))
        {
            return Err(Unfixable::AwaitedScope);
        }
        let address = if self.shares_role_with_other_stacks(cycle, &scopes) {
            format!("${{{scope}.node.addr}}")
        } else {
            String::new()
        };
        let visits: Vec<_> = cycle.visits.iter().copied().zip(scopes).collect();
        let parts = self.candidates(cycle).into_iter().find(|parts| self.are_distinct(&visits, parts));
        let parts = parts.ok_or(Unfixable::NoUniqueId)?;

        let stem = if parts.is_empty() {
            format!("{}{action}Policy", self.owner_name(cycle))
        } else {
            format!("{action}Policy")
        };
        let tree = self.tree;
        let scopes: HashSet<_> = visits.iter().filter_map(|&(_, scope)| scope).collect();
        let siblings =
            || scopes.iter().flat_map(|&scope| &tree[scope].children).filter_map(|&child| tree[child].id.as_deref());
        let ids = |ending: &str| -> Vec<(Option<NodeId>, String)> {
            let id = |visit| {
                parts.iter().map(|part| self.text_of(visit, part).unwrap_or_default()).collect::<Vec<_>>().concat()
                    + ending
            };
            visits.iter().map(|&((_, visit), scope)| (scope, id(visit))).collect()
        };
        let is_free = |ending: &String| {
            let overlaps = |taken: &String| taken.ends_with(ending) || ending.ends_with(taken);
            let text = self.style.file.text.as_bytes();
            let is_written = memmem::find_iter(text, ending)
                .any(|at| matches!(text.get(at + ending.len()), Some(b'\'' | b'"' | b'`' | b'$')));
            let alike: HashSet<_> = siblings().filter(|id| id.ends_with(ending)).collect();
            !is_written
                && !self.ids.iter().any(overlaps)
                && ids(ending).iter().all(|(_, id)| !alike.contains(id.as_str()))
        };
        let ending = numbered(&stem).find(is_free).expect("the numbers never end");
        let claim = |(scope, id): (Option<NodeId>, String)| {
            let origin = scope.map_or(cycle.first.spot.site(), |scope| tree.site(scope));
            format!("{}:{}:{id}", origin.path, origin.start)
        };
        let claims = ids(&ending).into_iter().map(claim).collect();

        let substitutions: String = parts.iter().map(|part| self.substitution(cycle.first, part)).collect();
        let id = if parts.is_empty() && address.is_empty() {
            self.style.quoted(&ending)
        } else {
            format!("`{substitutions}{ending}{address}`")
        };
        self.ids.push(ending);
        Ok(Identity { scope, id, claims })
    }

    /// The enclosing construct, or else another in the stack where the policy belongs, and what it is at each visit.
    fn scope(&self, cycle: &Move, receiver: &Expr) -> Result<(String, Vec<Option<NodeId>>), Unfixable> {
        let tree = self.tree;
        let home = |&(call, _): &(CallId, _)| {
            let grant = cycle.call.grants.iter().find(|&&grant| tree[grant].call == call)?;
            self.grants.home(*grant).ok()?
        };
        let visits: Vec<_> = cycle.visits.iter().map(|execution| (execution.1, home(execution))).collect();
        let is_elsewhere = |node, home: Option<NodeId>| tree.stack_of(node).zip(home).is_some_and(|(a, b)| a != b);
        // What waits for a role would wait for a policy inside it.
        let this = |&(visit, home): &(&Visit, _)| {
            visit.this.filter(|&this| !tree[this].class.is_a("aws-iam.Role") && !is_elsewhere(this, home))
        };
        if visits.iter().all(|visit| this(visit).is_some()) {
            return Ok(("this".to_owned(), visits.iter().map(this).collect()));
        }

        let holder = |&(visit, home): &(&Visit, _), wanted: &str| {
            let Some((_, Named::Construct(node))) = self.program.names_at(visit).find(|(name, _)| *name == wanted)
            else {
                return None;
            };
            let is_parent =
                (tree[node].class == Class::plain() || tree[node].is_stack()) && !tree[node].children.is_empty();
            (is_parent && tree.stack_of(node) == home).then_some(node)
        };
        let holds_cycle =
            |scope: NodeId| cycle.call.cycle.resources().any(|node| tree.scopes(node).any(|outer| outer == scope));
        for (name, _) in self.program.names_at(cycle.first) {
            let scopes: Option<Vec<_>> = visits.iter().map(|visit| holder(visit, name)).collect();
            if let Some(scopes) = scopes.filter(|scopes| scopes.iter().copied().any(holds_cycle)) {
                return Ok((name.to_owned(), scopes.into_iter().map(Some).collect()));
            }
        }

        let is_in_stack = |&(visit, home): &(&Visit, _), expr| matches!(mark_of(visit, expr), Some(&Mark::Construct(node)) if !is_elsewhere(node, home) && tree[node].class.is_a("core.Resource"));
        let marked = cycle.first.marks.iter().find(|(expr, _)| visits.iter().all(|visit| is_in_stack(visit, expr)));
        let (resource, _) = marked.filter(|_| receiver.is_path()).ok_or(Unfixable::NoScope)?;
        Ok((format!("{}.stack", self.source(resource)), visits.iter().map(|&(_, home)| home).collect()))
    }

    /// IAM knows a role's policies by their names, which CDK takes from the path inside the stack. So where other
    /// stacks may give the role a policy too, the id must tell the stacks apart.
    fn shares_role_with_other_stacks(&self, cycle: &Move, scopes: &[Option<NodeId>]) -> bool {
        let is_away = |role| {
            let mut stacks = scopes.iter().filter_map(|&scope| self.tree.stack_of(scope?));
            self.tree.stack_of(role).is_some_and(|own| stacks.any(|stack| stack != own))
        };
        self.roles(cycle).any(|role| self.may_be_imported(role) || is_away(role))
    }

    /// The ways to build the id, from the plainest.
    fn candidates(&self, cycle: &Move<'_, 'a>) -> Vec<Vec<Part<'a>>> {
        let first = cycle.first;
        let mut seen = HashSet::new();
        let is_everywhere = |expr: &Expr| cycle.visits.iter().all(|(_, visit)| mark_of(visit, expr).is_some());
        let marks = first.marks.iter().filter(|(expr, _)| is_everywhere(expr) && seen.insert(self.source(expr)));
        let (constructs, texts): (Vec<_>, Vec<_>) = marks.partition(|(_, mark)| matches!(mark, Mark::Construct(_)));
        let parts = |marks: &[&(&'a Expr, Mark)], is_address| -> Vec<_> {
            marks.iter().map(|(expr, _)| Part { expr, is_address }).collect()
        };
        let (ids, addresses, texts) = (parts(&constructs, false), parts(&constructs, true), parts(&texts, false));

        let mut candidates = Vec::new();
        if first.runs_once && !first.is_in_loop {
            candidates.push(Vec::new());
        }
        // Every pass of a constructor's loop has been seen, but a helper may have callers that were not.
        if cycle.visits.len() > 1 && self.is_in_sight(first) {
            candidates.extend(ids.iter().map(|&part| vec![part]));
        }
        let with_texts = |parts: &[Part<'a>]| [parts, &texts].concat();
        let longer = [ids.clone(), with_texts(&ids), addresses.clone(), with_texts(&addresses)];
        candidates.extend(longer.into_iter().filter(|parts| !parts.is_empty()));
        candidates
    }

    /// Whether the call is written in a constructor, or in a callback there.
    fn is_in_sight(&self, visit: &Visit) -> bool {
        visit.runs_once || visit.home.is_some_and(|home| home.file.source(home.span).starts_with("constructor"))
    }

    fn are_distinct(&self, visits: &[((CallId, &Visit), Option<NodeId>)], parts: &[Part]) -> bool {
        let differ = |a: &Visit, b: &Visit, part: &Part| match (mark_of(a, part.expr), mark_of(b, part.expr)) {
            (Some(&Mark::Construct(a)), Some(&Mark::Construct(b))) if a != b => {
                let (a, b) = (&self.tree[a], &self.tree[b]);
                part.is_address || a.parent == b.parent || a.id.is_some() && b.id.is_some() && a.id != b.id
            }
            (a, b) => a != b,
        };
        visits.iter().enumerate().all(|(index, &((call, a), scope))| {
            let mut rivals = visits[..index].iter().filter(|&&((rival, _), other)| {
                scope == other && are_compatible(&self.tree[call].guards, &self.tree[rival].guards)
            });
            rivals.all(|&((_, b), _)| parts.iter().any(|part| differ(a, b, part)))
        })
    }

    fn text_of(&self, visit: &Visit, part: &Part) -> Option<Rc<str>> {
        match mark_of(visit, part.expr)? {
            Mark::Text(text) => Some(text.clone()),
            &Mark::Construct(node) => self.tree[node].id.clone(),
        }
    }

    fn substitution(&self, visit: &Visit, part: &Part) -> String {
        let member = match mark_of(visit, part.expr) {
            Some(Mark::Construct(_)) if part.is_address => ".node.addr",
            Some(Mark::Construct(_)) => ".node.id",
            _ => "",
        };
        format!("${{{}{member}}}", self.source(part.expr))
    }

    /// The id of the construct that the call is on, or else the name that the source gives it.
    fn owner_name(&self, cycle: &Move) -> String {
        let owner = cycle.first.marks.first().filter(|(expr, _)| !matches!(expr.kind, ExprKind::This));
        let Some((expr, mark)) = owner else { return String::new() };
        let node = if let &Mark::Construct(node) = mark { Some(&self.tree[node]) } else { None };
        // An id that was computed, say from the stage's name, would be wrong for the next stage.
        let id = node.and_then(|node| {
            let made = self.program.visit(node.call)?.spot;
            let written = made.file.source(made.span);
            node.id
                .as_deref()
                .filter(|id| ['\'', '"'].iter().any(|quote| written.contains(&format!("{quote}{id}{quote}"))))
        });
        let name = id.unwrap_or_else(|| self.source(expr).rsplit('.').next().unwrap_or_default());
        name.split(|c: char| !c.is_ascii_alphanumeric()).map(capitalized).collect()
    }
}

fn mark_of<'v>(visit: &'v Visit, expr: &Expr) -> Option<&'v Mark> {
    visit.marks.iter().find(|(marked, _)| marked.span == expr.span).map(|(_, mark)| mark)
}

/// `stem`, `stem2`, `stem3` and so on.
pub(super) fn numbered(stem: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number| if number == 1 { stem.to_owned() } else { format!("{stem}{number}") })
}

pub(super) fn capitalized(word: &str) -> String {
    word.chars().enumerate().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }).collect()
}
