//! How values pass through Terraform's functions.

use std::rc::Rc;

use iacfix_grammars::hcl::ExprKind;

use super::shapes::{Held, Shape, Slot, union};
use super::{Expr, closure};

/// Locals that each join the last one to itself would double for ever. Past this, entries are pooled.
const MAX_MERGED_ENTRIES: usize = 1024;

impl<'p> Expr<'p> {
    pub(super) fn call_shapes(self) -> Vec<Shape<'p>> {
        let Some((name, arguments)) = self.call() else { return vec![Shape::Unknown] };
        let project = self.module().project();
        let expands = matches!(self.node.kind, ExprKind::Call { expands: true, .. });
        // Each argument's shapes. `f(xs...)` counts as one argument that may be any element of `xs`.
        let given: Vec<Vec<Shape>> = (arguments.iter().enumerate())
            .map(|(at, argument)| {
                if expands && at + 1 == arguments.len() {
                    argument.element_shapes()
                } else {
                    argument.shapes().to_vec()
                }
            })
            .collect();
        let any_argument = || given.iter().flatten().copied();
        let list = |elements: Vec<Shape<'p>>, max_length| vec![project.list_of(union(elements), max_length)];
        let total_length = || {
            arguments.iter().try_fold(0, |sum: usize, list| sum.checked_add(list.max_length()?)).filter(|_| !expands)
        };

        match (name, &arguments[..]) {
            ("try" | "coalesce" | "coalescelist" | "tolist" | "tomap" | "tostring" | "nonsensitive", _) => {
                any_argument().collect()
            }
            ("list", _) => list(any_argument().collect(), Some(arguments.len()).filter(|_| !expands)),
            ("map", pairs) if !expands => {
                let entries = pairs
                    .chunks_exact(2)
                    .map(|pair| (pair[0].literal().map_or(Slot::Unknown, Slot::Key), Held::Expr(pair[1])));
                vec![project.collection(true, entries.collect(), Some(pairs.len() / 2))]
            }
            ("one", [list]) => list.element_shapes(),
            ("element", [list, index]) => {
                // Past the end it wraps round, and could be any of them.
                let at_index: Vec<_> = list.shapes().iter().flat_map(|shape| shape.index(*index)).collect();
                if at_index.iter().all(|shape| matches!(shape, Shape::Input { .. })) {
                    list.element_shapes()
                } else {
                    at_index
                }
            }
            ("lookup", [map, key, default @ ..]) => {
                let found = map.shapes().iter().flat_map(|shape| shape.index(*key)).collect::<Vec<_>>();
                found.into_iter().chain(default.iter().flat_map(|default| default.shapes().to_vec())).collect()
            }
            ("toset" | "distinct" | "compact" | "sort" | "reverse" | "values" | "concat" | "setunion", _) => {
                list(any_argument().flat_map(Shape::elements).collect(), total_length())
            }
            ("setsubtract" | "setintersection" | "matchkeys", [first, ..]) => {
                list(first.element_shapes(), first.max_length())
            }
            ("slice", [whole, start, end]) => {
                let length = end
                    .as_int()
                    .zip(start.as_int())
                    .and_then(|(end, start)| usize::try_from(end.checked_sub(start)?).ok());
                list(whole.element_shapes(), length.or(whole.max_length()))
            }
            ("flatten", [nested]) => {
                let inner = |shape: Shape<'p>| if is_list(shape) { shape.elements() } else { Vec::new() };
                let leaves = closure(nested.element_shapes(), inner).into_iter().filter(|&shape| !is_list(shape));
                list(leaves.collect(), flat_length(&nested.shapes(), &mut MAX_MERGED_ENTRIES.clone()))
            }
            ("merge", _) => vec![self.merged(&given, expands)],
            ("zipmap", [_, values]) => {
                let entries = vec![(Slot::Unknown, Held::Shapes(union(values.element_shapes())))];
                vec![project.collection(true, entries, values.max_length())]
            }
            // Terraform 0.11 read an optional resource so, and passed lists between modules as joined strings.
            ("join", [separator, list]) if separator.literal() == Some("") && list.max_length().is_none() => {
                list.element_shapes()
            }
            ("split", [_, joined]) => {
                let unjoined = |&shape: &Shape<'p>| match shape {
                    Shape::Computed(text)
                        if let Some(("join", [_, list])) =
                            text.call().as_ref().map(|(name, all)| (*name, &all[..])) =>
                    {
                        list.element_shapes()
                    }
                    Shape::Input { .. } => shape.elements(),
                    _ => vec![Shape::Computed(self)],
                };
                list(joined.shapes().iter().flat_map(unjoined).collect(), None)
            }
            ("keys" | "formatlist" | "cidrsubnets" | "range" | "regexall" | "fileset", _) => {
                list(vec![Shape::Computed(self)], None)
            }
            _ => vec![Shape::Computed(self)],
        }
    }

    fn merged(self, maps: &[Vec<Shape<'p>>], expands: bool) -> Shape<'p> {
        let mut entries = Vec::new();
        for alternatives in maps {
            for &shape in alternatives {
                match shape {
                    Shape::Collection(map) if alternatives.len() == 1 && !expands => {
                        entries.extend(map.entries.iter().cloned())
                    }
                    // One of several alternatives may not be there, so its keys hide no earlier ones.
                    Shape::Collection(map) => {
                        for (slot, held) in &map.entries {
                            let earlier = entries.iter().rfind(|(other, _)| other == slot && *slot != Slot::Unknown);
                            let both =
                                earlier.map(|(_, earlier): &(_, Held<'p>)| [earlier.shapes(), held.shapes()].concat());
                            entries.push((*slot, both.map_or_else(|| held.clone(), |both| Held::Shapes(union(both)))));
                        }
                    }
                    _ => entries.push((Slot::Unknown, Held::Shapes(Rc::from(shape.elements())))),
                }
            }
        }
        if entries.len() > MAX_MERGED_ENTRIES {
            let pooled = entries.iter().flat_map(|(_, held)| held.shapes().to_vec()).chain([Shape::Unknown]);
            entries = vec![(Slot::Unknown, Held::Shapes(union(pooled)))];
        }
        self.module().project().collection(true, entries, None)
    }
}

fn is_list(shape: Shape) -> bool {
    match shape {
        Shape::Collection(collection) => !collection.is_map,
        Shape::Reference(reference) => reference.is_collection() && reference.is_repeated_by("count"),
        _ => false,
    }
}

/// The most elements that flattening can give. `budget` bounds the walk through lists that share their parts.
fn flat_length(alternatives: &[Shape], budget: &mut usize) -> Option<usize> {
    alternatives.iter().try_fold(0, |longest: usize, &shape| {
        *budget = budget.checked_sub(4)?;
        let length = match shape {
            Shape::Collection(list) if !list.is_map => match &list.entries[..] {
                [(Slot::Unknown, held)] => list.max_length?.checked_mul(flat_length(&held.shapes(), budget)?)?,
                all => all
                    .iter()
                    .try_fold(0, |sum: usize, (_, held)| sum.checked_add(flat_length(&held.shapes(), budget)?))?,
            },
            Shape::Null | Shape::Literal(_) | Shape::Collection(_) => 1,
            Shape::Computed(text) if text.fragments().len() > 1 => 1,
            _ => return None,
        };
        Some(longest.max(length))
    })
}
