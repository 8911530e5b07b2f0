//! Moves a grant from a role's default policy to a standalone one.

mod identity;
mod imports;
mod style;

use std::collections::HashSet;

use iacfix_engine::{Edit, Fix, Impact};
use iacfix_grammars::typescript::ast::{Expr, ExprKind, Place, Span};

use self::identity::{Identity, capitalized, numbered};
use self::style::Style;
use crate::catalog::{Nature, Repair, SeenAs};
use crate::cycles::Cycle;
use crate::project::File;
use crate::trace::{Grantee, RoleOrigin, Tracer};

/// Why a call can't be rewritten as it is written.
pub enum Unfixable {
    RoleOutOfReach,
    ResultIsUsed,
    NoScope,
    NoUniqueId,
    /// Its arguments are spread, or it stands where no statement can be added.
    Shape,
}

/// Rewrites the calls of one file, and keeps the names that it gives them apart.
pub struct Rewriter<'t, 'a> {
    tracer: &'t Tracer<'a>,
    style: Style<'a>,
    ids: Vec<String>,
    variables: HashSet<String>,
}

/// The parts of `receiver.method(first, ...)`.
struct Grant<'a> {
    span: &'a Span,
    place: &'a Place,
    callee: &'a Expr,
    receiver: &'a Expr,
    method_span: &'a Span,
    first: &'a Expr,
}

/// How to get from an expression to its role: keep the source up to `holder`'s end, and add `member`.
struct RolePath<'a> {
    holder: &'a Expr,
    member: &'static str,
    /// An imported function has no role, and ignores statements.
    may_be_absent: bool,
}

impl<'t, 'a> Rewriter<'t, 'a> {
    pub fn new(tracer: &'t Tracer<'a>, file: &'a File) -> Self {
        Self { tracer, style: Style::of(file), ids: Vec::new(), variables: HashSet::new() }
    }

    pub fn move_grant(&mut self, cycle: &Cycle<'_, 'a>) -> Result<Fix, Unfixable> {
        let call = cycle.visits[0].call;
        let (receiver, method, method_span) = call
            .callee
            .as_member()
            .filter(|(receiver, ..)| !matches!(receiver.kind, ExprKind::Super))
            .ok_or(Unfixable::Shape)?;
        let first = call
            .arguments
            .first()
            .filter(|first| !matches!(first.kind, ExprKind::Spread(_)))
            .ok_or(Unfixable::Shape)?;
        let grant =
            Grant { span: cycle.spot.span, place: &call.place, callee: &call.callee, receiver, method_span, first };
        let uses_result = !matches!(
            call.place,
            Place::Statement { uses_result: false, .. } | Place::ArrowBody { uses_result: false }
        );

        let (classes, action): (&[&str], _) = match cycle.repair {
            Repair::SpellOut { .. } | Repair::Move { has_result: true, .. } if uses_result => {
                return Err(Unfixable::ResultIsUsed);
            }
            Repair::Move { .. } => (&["Policy"], "Standalone".to_owned()),
            Repair::SpellOut { .. } => (&["Policy", "PolicyStatement"], action_of(method)),
            _ => (&["Policy"], action_of(method)),
        };
        let is_move = matches!(cycle.repair, Repair::Move { .. });
        let role = self.role_path(cycle, if is_move { receiver } else { first })?;
        let Identity { scope, id, mut claims } = self.identity(cycle, receiver, &action)?;
        let names: Vec<_> = self.tracer.names_at(cycle.visits[0]).collect();
        let service =
            self.tracer.grants[&cycle.example.node].receiver.class.names.split('.').next().unwrap_or_default();
        let (classes, import) = imports::iam_classes(&self.style, &names, service, classes);

        // It lacks its props and its closing parenthesis.
        let policy = format!("new {}({scope}, {id}", classes[0]);
        let edits = match cycle.repair {
            Repair::Move { .. } => self.move_statement(&grant, &role, &policy),
            Repair::SpellOut { action, resources, .. } => {
                self.spell_out(&grant, &role, [&policy, &classes[1], action, resources])?
            }
            _ if self.sees_role_created(cycle, first) => {
                vec![self.replace(&first.span, format!("{policy}, {{ roles: [{}] }})", self.role(&role)))]
            }
            _ => {
                let variable = self.variable(cycle, &action);
                claims.push(format!(
                    "{}:{variable}:{}",
                    cycle.spot.file.path,
                    cycle.visits[0].home.map_or(0, |home| home.span.start)
                ));
                self.swap_then_attach(&grant, &role, &policy, &variable)?
            }
        };
        Ok(claims.into_iter().fold(Fix::new(Impact::Creates, import.into_iter().chain(edits)), Fix::claim))
    }

    fn move_statement(&self, grant: &Grant, role: &RolePath, policy: &str) -> Vec<Edit> {
        let (style, statement) = (&self.style, &grant.first.span);
        let (indent, step, comma) = (style.indent_at(statement.start), &style.step, style.last_comma);
        let list = if style.starts_line(statement.start) && self.source(grant.first).contains('\n') {
            let inner = format!("{indent}{step}{step}");
            format!("[\n{inner}{}{comma}\n{indent}{step}]", style.indented(statement, &step.repeat(2)))
        } else {
            format!("[{}]", style.indented(statement, step))
        };
        let argument = match grant.first.kind {
            ExprKind::Name(_) | ExprKind::Member { .. } if !list.contains('\n') => {
                format!("{policy}, {{ statements: {list} }})")
            }
            _ => format!("{policy}, {{\n{indent}{step}statements: {list}{comma}\n{indent}}})"),
        };

        // Only names are replaced, so the line breaks and comments of a chain stay where they are.
        let mut edits = vec![self.replace(statement, argument)];
        let attach = |member| self.attach_through(member, role.may_be_absent);
        match grant.receiver.as_member().filter(|_| role.holder.span != grant.receiver.span) {
            Some((_, _, principal)) => {
                edits.push(self.replace(&(principal.start..grant.method_span.end), attach(role.member)))
            }
            None => edits.push(self.replace(grant.method_span, attach(role.member))),
        }
        edits
    }

    fn spell_out(
        &self,
        grant: &Grant,
        role: &RolePath,
        [policy, class, action, resources]: [&str; 4],
    ) -> Result<Vec<Edit>, Unfixable> {
        let style = &self.style;
        let rest = [grant.receiver.span.end..role.holder.span.start, role.holder.span.end..grant.span.end];
        if grant.callee.is_optional_chain() || rest.iter().any(|span| style.file.source(span).contains('/')) {
            return Err(Unfixable::Shape);
        }
        let (indent, step, comma) = (style.indent_at(grant.span.start), &style.step, style.last_comma);
        let lines = [
            format!("{}({policy}, {{", self.attach_call(role)),
            format!("{step}statements: [new {class}({{"),
            format!("{step}{step}actions: [{}],", style.quoted(action)),
            format!(
                "{step}{step}resources: {}.{resources}{comma}",
                style.indented(&grant.receiver.span, &step.repeat(2))
            ),
            format!("{step}}})]{comma}"),
            "}))".to_owned(),
        ];
        let follows_a_line = matches!(grant.place, Place::Statement { is_in_block: true, .. });
        Ok(vec![self.replace(grant.span, self.guarded(lines.join(&format!("\n{indent}")), follows_a_line))])
    }

    fn swap_then_attach(
        &self,
        grant: &Grant,
        role: &RolePath,
        policy: &str,
        variable: &str,
    ) -> Result<Vec<Edit>, Unfixable> {
        let style = &self.style;
        let (span, is_in_block) = match grant.place {
            _ if grant.callee.is_optional_chain() => return Err(Unfixable::Shape),
            Place::Statement { span, is_in_block, .. } => (span, *is_in_block),
            Place::ArrowBody { .. } => (grant.span, false),
            Place::Nested => return Err(Unfixable::Shape),
        };
        let (indent, step, end) = (style.indent_at(span.start), &style.step, style.semicolon);
        let attach = self.guarded(format!("{}({variable})", self.attach_call(role)), true);
        let setup = [format!("const {variable} = {policy}){end}"), format!("{attach}{end}")];
        if is_in_block {
            let setup = setup.map(|line| format!("{line}\n{indent}")).concat();
            return Ok(vec![
                Edit::insert(&style.file.path, span.start, setup),
                self.replace(&grant.first.span, variable),
            ]);
        }

        // The braces open on the line before a body that had a line of its own.
        let head = style.file.text[..span.start].trim_end().len();
        let is_below =
            style.starts_line(span.start) && !style.file.source(&(style.line_start(head)..head)).contains("//");
        let (start, indent, open, shift) =
            if is_below { (head, style.indent_at(head), " {", "") } else { (span.start, indent, "{", &**step) };
        let (before, after) = (span.start..grant.first.span.start, grant.first.span.end..span.end);
        let call = format!("{}{variable}{}", style.indented(&before, shift), style.indented(&after, shift));
        let call = match grant.place {
            Place::ArrowBody { uses_result: true } => format!("return {call}{end}"),
            Place::ArrowBody { .. } => format!("{call}{end}"),
            _ => call,
        };
        let body = [&setup[0], &setup[1], &call].map(|line| format!("\n{indent}{step}{line}")).concat();
        Ok(vec![self.replace(&(start..span.end), format!("{open}{body}\n{indent}}}"))])
    }

    fn role_path(&self, cycle: &Cycle, passed: &'a Expr) -> Result<RolePath<'a>, Unfixable> {
        let principal_of =
            passed.as_member().filter(|(_, name, _)| *name == "grantPrincipal").map(|(holder, ..)| holder);
        let member = |grantee: &Grantee| {
            let handle = grantee.passed?;
            let member = match handle.class.role {
                _ if handle.class.nature == Nature::Role => "",
                usage => usage.map(|usage| usage.member).filter(|member| !member.is_empty())?,
            };
            match handle.seen_as {
                SeenAs::Construct | SeenAs::Opaque => None,
                SeenAs::Principal => principal_of.map(|_| member),
                SeenAs::Class | SeenAs::Interface => Some(member),
            }
        };
        let members: Option<HashSet<_>> = self.grantees(cycle).map(member).collect();
        let [member] = Vec::from_iter(members.unwrap_or_default())[..] else { return Err(Unfixable::RoleOutOfReach) };
        let is_interface = |grantee: &Grantee| grantee.passed.is_some_and(|handle| handle.seen_as == SeenAs::Interface);
        let may_be_absent = member.ends_with('!') && self.grantees(cycle).any(is_interface);
        Ok(RolePath { holder: principal_of.unwrap_or(passed), member, may_be_absent })
    }

    /// `roles: [...]` would also attach the policy to an immutable role, so it needs one that is made nearby.
    fn sees_role_created(&self, cycle: &Cycle, grantee: &Expr) -> bool {
        let visit = cycle.visits[0];
        let nearby = if self.source(grantee).starts_with("this") { visit.class.or(visit.home) } else { visit.home };
        self.grantees(cycle).all(|grantee| {
            let origin = self.tracer.graph[grantee.role].origin;
            let is_nearby = nearby.map_or(std::ptr::eq(origin.file, visit.spot.file), |nearby| nearby.contains(origin));
            grantee.origin == RoleOrigin::Created && is_nearby
        })
    }

    fn grantees(&self, cycle: &Cycle) -> impl Iterator<Item = &'t Grantee> {
        let grants = &self.tracer.grants;
        cycle.visits.iter().flat_map(|visit| &visit.grants).flat_map(move |grant| &grants[grant].grantees)
    }

    fn variable(&mut self, cycle: &Cycle, action: &str) -> String {
        let stem = format!("{}{}Policy", action[..1].to_lowercase(), &action[1..]);
        let around = cycle.visits[0].home.map_or(&*self.style.file.text, |home| home.file.source(home.span));
        let is_free = |name: &String| !around.contains(name.as_str()) && !self.variables.contains(name);
        let name = numbered(&stem).find(is_free).expect("the numbers never end");
        self.variables.insert(name.clone());
        name
    }

    fn role(&self, role: &RolePath) -> String {
        match role.member {
            "" => self.source(role.holder).to_owned(),
            member => format!("{}.{}", self.operand(role.holder), self.spelled(member)),
        }
    }

    fn attach_call(&self, role: &RolePath) -> String {
        format!("{}.{}", self.operand(role.holder), self.attach_through(role.member, role.may_be_absent))
    }

    fn attach_through(&self, member: &str, may_be_absent: bool) -> String {
        match member {
            "" => "attachInlinePolicy".to_owned(),
            _ if may_be_absent => format!("{}?.attachInlinePolicy", member.trim_end_matches('!')),
            _ => format!("{}.attachInlinePolicy", self.spelled(member)),
        }
    }

    fn spelled<'m>(&self, member: &'m str) -> &'m str {
        if self.style.file.is_typescript() { member } else { member.trim_end_matches('!') }
    }

    /// Without semicolons, a statement that starts with a parenthesis would call the line above.
    fn guarded(&self, statement: String, follows_a_line: bool) -> String {
        if statement.starts_with('(') && self.style.semicolon.is_empty() && follows_a_line {
            format!(";{statement}")
        } else {
            statement
        }
    }

    fn operand(&self, expr: &Expr) -> String {
        if expr.takes_suffix() { self.source(expr).to_owned() } else { format!("({})", self.source(expr)) }
    }

    fn source(&self, expr: &Expr) -> &'a str {
        self.style.file.source(&expr.span)
    }

    fn replace(&self, span: &Span, text: impl Into<String>) -> Edit {
        Edit::replace(&self.style.file.path, span.clone(), text)
    }
}

/// `AttachVolume` for `grantAttachVolumeByResourceTag`.
fn action_of(method: &str) -> String {
    let action = method.strip_prefix("grant").filter(|rest| !rest.is_empty()).unwrap_or(method);
    capitalized(&action.trim_end_matches("ByResourceTag").replace(|c: char| !c.is_ascii_alphanumeric(), "X"))
}
