//! Broken, deep and looping input.

use iacfix_grammars::MAX_NESTING;

use crate::*;

const BESIDE: &str = "apis/iam/v1/beside.go";

fn fix_with(code: &str) -> Outcome {
    fix(&["Role.arns"], &provider(&[(BESIDE, &format!("package v1\n\n{code}\n"))])).0
}

#[track_caller]
fn assert_refused(outcome: &Outcome, path: &str, message: &str) {
    assert_eq!((outcome.changes.len(), outcome.errors.len()), (0, 1), "{:?}", outcome.errors);
    assert!(outcome.errors[0].path == path && outcome.errors[0].message.contains(message), "{:?}", outcome.errors);
}

#[test]
fn a_syntax_error_counts_only_in_a_declaration_that_is_needed() {
    let outcome = fix_with("func broken( {\n\t// p.Arns\n}\n\nfunc f(p RoleParameters) { _, _ = p.Arns, new(\"x\") }");
    assert_eq!((outcome.errors.len(), outcome.changes.len()), (0, 3));
    assert_refused(&fix_with("func f(p RoleParameters) {\n\t_ = p.Arns ?\n}"), BESIDE, "syntax error on line 4");
    assert_refused(
        &fix_with("type box struct{ ? }\n\nfunc f(b box) { _ = b.p.Arns }"),
        BESIDE,
        "syntax error on line 3",
    );

    let broken = |name: &str| {
        let types = text(&provider(&[]), TYPES).replace(&format!("{name} struct {{"), &format!("{name} struct {{ ?"));
        fix(&["Role.arns"], &Memory::from_iter([(TYPES, types)])).0
    };
    assert_eq!(broken("RoleObservation").changes.len(), 1);
    assert_refused(&broken("RoleInitParameters"), TYPES, "syntax error on line 3");
}

#[test]
fn nesting_is_followed_to_the_limit_and_refused_past_it() {
    let nested =
        |depth| format!("func f(p RoleParameters) {{\n\t_ = {}p{}.Arns\n}}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(fix_with(&nested(MAX_NESTING - 2)).changes.len(), 3);
    assert_refused(&fix_with(&nested(100_000)), BESIDE, "deeper than the limit");
}

#[test]
fn definitions_that_loop_double_or_run_on_are_flagged() {
    let chain = |step: fn(usize) -> String| (0..2000).map(step).collect::<String>() + "var v2000 RoleParameters\n";
    for code in [
        "type a b\ntype b = a\nvar v0 a".to_owned(),
        "type a struct{ *a }\nvar v0 a".to_owned(),
        "var v0, v1 = v1, v0".to_owned(),
        format!("type a struct{{ a *a }}\nvar v1 a\nvar v0 = v1{}", ".a".repeat(5000)),
        chain(|n| format!("var v{n} = v{}\n", n + 1)),
        "import \"other.test/sdk\"\n".to_owned() + &chain(|n| format!("var v{n} = sdk.F(v{0}, v{0})\n", n + 1)),
    ] {
        let outcome = fix_with(&format!("{code}\nvar _ = v0.Arns"));
        assert!(outcome.errors.is_empty() && outcome.findings[0].help.contains("can't be resolved"));
    }
}

#[test]
fn blocks_that_hold_themselves_are_fixed_and_blocks_that_double_are_refused() {
    let looping = resource("Role", &field("Inner", "[]RoleParameters"));
    assert_eq!(pointers(&fix(&["*"], &Memory::from_iter([(TYPES, looping)])).1, TYPES), 2);

    let two = |next: usize| ["A", "B"].map(|name| field(name, &format!("[]B{next}Parameters"))).concat();
    let blocks: String = (0..40).map(|n| format!("type B{n}Parameters struct {{\n{}}}\n", two(n + 1))).collect();
    let (outcome, _) = fix(&["Role.a"], &Memory::from_iter([(TYPES, resource("Role", &two(0)) + &blocks)]));
    assert_refused(&outcome, TYPES, "paths");
}
