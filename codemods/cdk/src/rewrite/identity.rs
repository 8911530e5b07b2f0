//! The scope and the construct id of a new policy.

use std::collections::HashSet;
use std::rc::Rc;

use iacfix_grammars::typescript::ast::{Expr, ExprKind};

use super::{Rewriter, Unfixable};
use crate::catalog::Nature;
use crate::cycles::Cycle;
use crate::graph::NodeId;
use crate::guard::are_compatible;
use crate::trace::{Mark, Named, Visit};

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

impl<'a> Rewriter<'_, 'a> {
    /// `action` says what the policy is for, such as `AttachVolume`.
    pub(super) fn identity(
        &mut self,
        cycle: &Cycle<'_, 'a>,
        receiver: &Expr,
        action: &str,
    ) -> Result<Identity, Unfixable> {
        let (scope, scopes) = self.scope(cycle, receiver)?;
        let visits: Vec<_> = cycle.visits.iter().copied().zip(scopes).collect();
        let parts = self.candidates(cycle).into_iter().find(|parts| self.are_distinct(&visits, parts));
        let parts = parts.ok_or(Unfixable::NoUniqueId)?;

        let stem = if parts.is_empty() {
            format!("{}{action}Policy", self.owner_name(cycle))
        } else {
            format!("{action}Policy")
        };
        let graph = &self.tracer.graph;
        let scopes: HashSet<_> = visits.iter().filter_map(|&(_, scope)| scope).collect();
        let siblings: HashSet<_> = scopes
            .iter()
            .flat_map(|&scope| &graph[scope].children)
            .filter_map(|&child| graph[child].id.as_deref())
            .collect();
        let ids = |ending: &str| -> Vec<(Option<NodeId>, String)> {
            let id = |visit| {
                parts.iter().map(|part| self.text_of(visit, part).unwrap_or_default()).collect::<Vec<_>>().concat()
                    + ending
            };
            visits.iter().map(|&(visit, scope)| (scope, id(visit))).collect()
        };
        let is_free = |ending: &String| {
            let overlaps = |taken: &String| taken.ends_with(ending) || ending.ends_with(taken);
            let is_written =
                ['\'', '"', '`'].iter().any(|quote| self.style.file.text.contains(&format!("{ending}{quote}")));
            !is_written
                && !self.ids.iter().any(overlaps)
                && ids(ending).iter().all(|(_, id)| !siblings.contains(id.as_str()))
        };
        let ending = numbered(&stem).find(is_free).expect("the numbers never end");
        let claim = |(scope, id): (Option<NodeId>, String)| {
            let origin = scope.map_or(cycle.spot, |scope| graph[scope].origin);
            format!("{}:{}:{id}", origin.file.path, origin.span.start)
        };
        let claims = ids(&ending).into_iter().map(claim).collect();

        let substitutions: String = parts.iter().map(|part| self.substitution(cycle.visits[0], part)).collect();
        let id = if parts.is_empty() { self.style.quoted(&ending) } else { format!("`{substitutions}{ending}`") };
        self.ids.push(ending);
        Ok(Identity { scope, id, claims })
    }

    /// The enclosing construct, or else another in the default policy's stack, and what it is at each visit.
    fn scope(&self, cycle: &Cycle, receiver: &Expr) -> Result<(String, Vec<Option<NodeId>>), Unfixable> {
        let graph = &self.tracer.graph;
        let stack = |visit: &Visit| {
            let grant = &self.tracer.grants[visit.grants.first()?];
            let roles = grant.grantees.iter().map(|grantee| grantee.role);
            roles.chain([grant.receiver.node]).find_map(|node| graph.stack_of(node))
        };
        let is_elsewhere = |visit: &Visit, node| graph.stack_of(node).zip(stack(visit)).is_some_and(|(a, b)| a != b);
        // What waits for a role would wait for a policy inside it.
        let this = |visit: &&Visit| {
            visit.this.filter(|&this| graph[this].class.nature != Nature::Role && !is_elsewhere(visit, this))
        };
        if cycle.visits.iter().all(|visit| this(visit).is_some()) {
            return Ok(("this".to_owned(), cycle.visits.iter().map(this).collect()));
        }

        let named = |visit: &Visit, wanted: &str| match self.tracer.names_at(visit).find(|(name, _)| *name == wanted) {
            Some((_, Named::Construct(node))) => Some(node),
            _ => None,
        };
        let first = cycle.visits[0];
        let fits = |visit: &Visit, node: NodeId| {
            let is_parent = !graph[node].class.is_resource() && !graph[node].children.is_empty();
            is_parent && graph.stack_of(node) == stack(visit)
        };
        for (name, _) in self
            .tracer
            .names_at(first)
            .filter(|(_, named)| matches!(named, Named::Construct(node) if fits(first, *node)))
        {
            let scopes: Vec<_> =
                cycle.visits.iter().map(|visit| named(visit, name).filter(|&node| fits(visit, node))).collect();
            let holds_loop = |scope: NodeId| {
                cycle.example.resources(graph).any(|node| graph.scopes(node).any(|outer| outer == scope))
            };
            if scopes.iter().all(Option::is_some) && scopes.iter().flatten().any(|&scope| holds_loop(scope)) {
                return Ok((name.to_owned(), scopes));
            }
        }

        let is_in_stack =
            |visit, expr| matches!(mark_of(visit, expr), Some(&Mark::Construct(node)) if !is_elsewhere(visit, node));
        let marked = first.marks.iter().find(|(expr, _)| cycle.visits.iter().all(|visit| is_in_stack(visit, expr)));
        let (resource, _) = marked.filter(|_| receiver.is_path()).ok_or(Unfixable::NoScope)?;
        Ok((format!("{}.stack", self.source(resource)), cycle.visits.iter().map(|visit| stack(visit)).collect()))
    }

    /// The ways to build the id, from the plainest.
    fn candidates(&self, cycle: &Cycle<'_, 'a>) -> Vec<Vec<Part<'a>>> {
        let first = cycle.visits[0];
        let mut seen = HashSet::new();
        let is_everywhere = |expr: &Expr| cycle.visits.iter().all(|visit| mark_of(visit, expr).is_some());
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

    fn are_distinct(&self, visits: &[(&Visit, Option<NodeId>)], parts: &[Part]) -> bool {
        let differ = |a: &Visit, b: &Visit, part: &Part| match (mark_of(a, part.expr), mark_of(b, part.expr)) {
            (Some(&Mark::Construct(a)), Some(&Mark::Construct(b))) if a != b => {
                let (a, b) = (&self.tracer.graph[a], &self.tracer.graph[b]);
                part.is_address || a.parent == b.parent || a.id.is_some() && b.id.is_some() && a.id != b.id
            }
            (a, b) => a != b,
        };
        visits.iter().enumerate().all(|(index, &(a, scope))| {
            let mut rivals =
                visits[..index].iter().filter(|&&(b, other)| scope == other && are_compatible(&a.guards, &b.guards));
            rivals.all(|&(b, _)| parts.iter().any(|part| differ(a, b, part)))
        })
    }

    fn text_of(&self, visit: &Visit, part: &Part) -> Option<Rc<str>> {
        match mark_of(visit, part.expr)? {
            Mark::Text(text) => Some(text.clone()),
            &Mark::Construct(node) => self.tracer.graph[node].id.clone(),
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
    fn owner_name(&self, cycle: &Cycle) -> String {
        let owner = cycle.visits[0].marks.first().filter(|(expr, _)| !matches!(expr.kind, ExprKind::This));
        let Some((expr, mark)) = owner else { return String::new() };
        let node = if let &Mark::Construct(node) = mark { Some(&self.tracer.graph[node]) } else { None };
        // An id that was computed, say from the stage's name, would be wrong for the next stage.
        let id = node.and_then(|node| {
            let written = node.origin.file.source(node.origin.span);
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
