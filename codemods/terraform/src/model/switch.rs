//! Blocks that `count` or `for_each` switches on and off.

use iacfix_grammars::hcl::ExprKind;

use super::{Block, Expr};

/// How deep a condition is taken apart.
const MAX_HOPS: usize = 8;

impl<'p> Block<'p> {
    /// The `count` or `for_each` of a resource, module call or dynamic block.
    pub fn repetition(self) -> Option<Expr<'p>> {
        self.value("count").or_else(|| self.value("for_each"))
    }

    /// Whether it certainly has no instances.
    pub fn is_switched_off(self) -> bool {
        self.repetition().is_some_and(is_nothing)
            || self.switch().is_some_and(|facts| facts.iter().any(|fact| fact.is_false))
    }

    /// `each.key` or `count.index`, if the block is repeated.
    pub fn instance_key(self) -> Option<&'static str> {
        self.value("for_each").map(|_| "each.key").or_else(|| self.value("count").map(|_| "count.index"))
    }

    /// Whether it is repeated over a collection or a number, and not just switched on and off.
    pub fn may_have_several_instances(self) -> bool {
        // A count that isn't a number or a length, such as `var.enabled`, is a switch for all that can be told.
        let is_plural = |count: Expr| {
            count.as_int().is_some_and(|n| n > 1) || count.defined().call().is_some_and(|(name, _)| name == "length")
        };
        !self.has_one_instance_at_most()
            && self.value("count").is_none_or(|count| results(count).into_iter().any(is_plural))
    }

    pub fn has_one_instance_at_most(self) -> bool {
        let is_single =
            |result: Expr| matches!(result.as_int(), Some(0 | 1)) || matches!(result.max_length(), Some(0 | 1));
        self.repetition().is_none_or(|repetition| results(repetition).into_iter().all(is_single))
    }

    /// Whether the two can never both have instances: one is off, or their conditions, or those of the calls that lead
    /// to them, contradict each other.
    pub fn excludes(self, other: Block) -> bool {
        let contradict = |(a, b): (Vec<Fact>, Vec<Fact>)| a.iter().any(|a| b.iter().any(|b| a.contradicts(b)));
        let (own, others) = (self.with_calls(), other.with_calls());
        own.iter().any(|a| {
            let excludes =
                |b: &Block| a.module().overlaps(b.module()) && a.switch().zip(b.switch()).is_some_and(contradict);
            a.is_switched_off() || others.iter().any(|b| b.is_switched_off() || excludes(b))
        })
    }

    /// Whether, for all that the source says, this has an instance for every instance of `other`.
    pub fn accompanies(self, other: Self) -> bool {
        let repeated = |block: Self| {
            block.with_calls().into_iter().filter(|block| block.repetition().is_some()).collect::<Vec<_>>()
        };
        let (own, others) = (repeated(self), repeated(other));
        let spelled = |block: Self| block.repetition().map(|repetition| repetition.defined().spelling());
        let same = |a: Self, b: Self| a.module() == b.module() && spelled(a) == spelled(b);
        let follows_from = |a: Self, b: Self| {
            let implied = a.switch().zip(b.switch()).is_some_and(|(needed, given)| given.contains(&needed[0]));
            same(a, b) || implied && a.module() == b.module()
        };
        // As in `for_each = aws_ecs_service.all` and `count = length(aws_ecs_service.all)`.
        let over_other = |repetition: Expr<'p>| {
            let whole = repetition
                .call()
                .filter(|(name, _)| *name == "length")
                .map_or(Some(repetition), |(_, of)| of.first().copied());
            whole
                .and_then(Expr::only_reference)
                .is_some_and(|all| other.with_calls().into_iter().any(|block| all.names(block)))
        };
        let is_always_on =
            |a: Self| a.repetition().is_some_and(|repetition| is_something(repetition) || over_other(repetition));
        let is_matched = |b: Self| {
            b.has_one_instance_at_most() || own.iter().any(|&a| same(a, b) || a.repetition().is_some_and(over_other))
        };
        own.iter().all(|&a| is_always_on(a) || others.iter().any(|&b| follows_from(a, b)))
            && others.into_iter().all(is_matched)
    }

    /// What must hold for there to be instances. The first fact says it all, and the others follow from it.
    fn switch(self) -> Option<Vec<Fact>> {
        let repetition = self.repetition()?.without_toset();
        let ExprKind::Conditional(parts) = &repetition.node.kind else { return None };
        let [condition, yes, no] = [0, 1, 2].map(|at| repetition.at(&parts[at]));
        (is_nothing(yes) != is_nothing(no)).then(|| facts(condition, is_nothing(no), MAX_HOPS))
    }
}

/// Both results of a conditional, or else the expression.
fn results(expr: Expr) -> Vec<Expr> {
    match &expr.defined().node.kind {
        ExprKind::Conditional(parts) => parts[1..].iter().map(|part| expr.defined().at(part)).collect(),
        _ => vec![expr],
    }
}

fn is_nothing(repetition: Expr) -> bool {
    repetition.as_int() == Some(0) || repetition.max_length() == Some(0)
}

fn is_something(repetition: Expr) -> bool {
    let written = repetition.without_toset();
    let length = written.elements().map(|all| all.len()).or_else(|| Some(written.entries()?.len()));
    repetition.as_int().is_some_and(|count| count > 0) || length.is_some_and(|length| length > 0)
}

/// That `subject` equals `value`, or doesn't. A plain condition equals `"true"`.
#[derive(PartialEq)]
struct Fact {
    subject: String,
    value: String,
    holds: bool,
    /// Known to be untrue, from constants or from what this call of the module passes.
    is_false: bool,
}

impl Fact {
    fn contradicts(&self, other: &Self) -> bool {
        let both_literal = self.value.starts_with('"') && other.value.starts_with('"');
        self.subject == other.subject
            && if self.value == other.value {
                self.holds != other.holds
            } else {
                both_literal && self.holds && other.holds
            }
    }
}

/// What follows from a condition being `holds`.
fn facts(condition: Expr, holds: bool, hops: usize) -> Vec<Fact> {
    let condition = condition.defined();
    let fact = |subject: Expr, value: String, holds: bool| {
        let known = Some(subject.as_called()).filter(|known| known.literal().is_some() && value.starts_with('"'));
        let is_false = known.is_some_and(|known| (known.spelling() == value) != holds);
        vec![Fact { subject: subject.spelling(), value, holds, is_false }]
    };
    let plain = || fact(condition, "\"true\"".to_owned(), holds);
    let (ExprKind::Operation(operators, operands), 1..) = (&condition.node.kind, hops) else { return plain() };

    // `a && b` when it holds, and `a || b` when it doesn't, say the same of each side.
    let (joiner, other) = if holds { ("&&", "||") } else { ("||", "&&") };
    if operators.contains(&other) {
        return plain();
    }
    let mut operands = operands.iter().map(|operand| condition.at(operand));
    let mut found = plain();
    for clause in operators.split(|&operator| operator == joiner) {
        let count = 1 + clause.iter().filter(|&&operator| operator != "!").count();
        found.extend(match (clause, &operands.by_ref().take(count).collect::<Vec<_>>()[..]) {
            ([], &[only]) => facts(only, holds, hops - 1),
            (["!"], &[only]) => facts(only, !holds, hops - 1),
            ([sign @ ("==" | "!=")], &[left, right]) => {
                let holds = holds == (*sign == "==");
                match right.as_bool() {
                    Some(value) => facts(left, holds == value, hops - 1),
                    None => fact(left, right.spelling(), holds),
                }
            }
            ([">"], &[left, right]) if right.literal() == Some("0") => fact(left, right.spelling(), !holds),
            ([sign @ (">=" | "<")], &[left, right]) if right.literal() == Some("1") => {
                fact(left, "\"0\"".to_owned(), holds == (*sign == "<"))
            }
            // A unary minus would put the operands out of step.
            _ if clause.contains(&"-") => break,
            _ => Vec::new(),
        });
    }
    // A single clause is better said in its parts' terms: `a == true` is `a`.
    if found.len() > 1 && !operators.contains(&joiner) {
        found.remove(0);
    }
    found
}
