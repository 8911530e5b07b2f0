//! Seeded random programs: no panic, no new syntax error, and a second run changes nothing.

use iacfix_grammars::{Grammar, count_errors};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::*;

const USER: &str = "apis/iam/v1/user.go";

fn expression() -> impl Strategy<Value = String> {
    let leaves = ["p.Arns", "p.Olds", "p.Tags", "r.Spec.InitProvider.Arns", "r.Status.AtProvider.Arns", "nil", "x"];
    let forms = [
        "(A)",
        "append(A, B...)",
        "A[len(B)-1]",
        "A[1 : len(B)-1]",
        "RoleParameters{Arns: A, Olds: B}.Arns",
        "g(\nA, // é\n)",
    ];
    select(leaves.to_vec()).prop_map(str::to_owned).prop_recursive(3, 8, 2, move |inner| fill(&forms, inner))
}

fn function() -> impl Strategy<Value = String> {
    let forms = [
        "p.Arns = A",
        "p.Olds, x = A, B",
        "ps[len(A)].Arns = B",
        "p.Tags[k] = A",
        "delete(p.Tags, A)",
        "_ = A != nil",
        "go func() { x, p.Olds = A, B }()",
    ];
    let statement = (fill(&forms, expression().boxed()), select(vec!["", " // why"]))
        .prop_map(|(code, comment)| format!("\t{code}{comment}\n"));
    prop::collection::vec(statement, 1..5).prop_map(|body| {
        format!("package v1\n\nfunc f(r *Role, p *RoleParameters, ps []RoleParameters) {{\n{}}}\n", body.concat())
    })
}

/// One of the forms, with expressions for its `A` and `B`.
fn fill(forms: &[&'static str], inner: BoxedStrategy<String>) -> impl Strategy<Value = String> + use<> {
    (select(forms.to_vec()), inner.clone(), inner).prop_map(|(form, a, b)| {
        let words = form.split_inclusive(|c: char| !c.is_alphabetic());
        let filled = words.map(|word| match word.trim_end_matches(|c: char| !c.is_alphabetic()) {
            "A" => word.replace('A', &a),
            "B" => word.replace('B', &b),
            _ => word.to_owned(),
        });
        filled.collect()
    })
}

fn syntax_errors(files: &Memory) -> usize {
    let sources = files.0.iter().filter(|(path, _)| path.extension() == Some("go"));
    sources.map(|(_, text)| count_errors(Grammar::Go.parse(text).root_node())).sum()
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_mix_of_uses_is_fixed_the_same_in_every_form_and_after_regeneration(code in function()) {
        let files = provider(&[(USER, &code)]);
        let (outcome, fixed) = fix(&["*"], &files);
        prop_assert_eq!((outcome.errors, pointers(&fixed, TYPES), syntax_errors(&fixed)), (Vec::new(), 6, 0));
        prop_assert_eq!(&testing::fix(&upjet(&["*"]), &[RULE], &regenerated(&files, &fixed)).1, &fixed);

        let saved = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        let odd: Memory = files.0.iter().map(|(path, text)| (path, saved(text))).collect();
        let (_, odd) = testing::fix(&upjet(&["*"]), &[RULE], &odd);
        for path in [TYPES, USER] {
            prop_assert_eq!(text(&odd, path), saved(text(&fixed, path)));
        }
    }

    #[test]
    fn damaged_source_gives_no_panic_and_no_new_syntax_error(
        code in function(),
        path in select(vec![TYPES, USER]),
        damage in prop::collection::vec((any::<Index>(), 0..6_usize, "[\\[\\](){}\"'`/*\\\\;.,:&\n é]{0,2}"), 1..4),
    ) {
        let mut files = provider(&[(USER, &code)]);
        let damaged = files.0.get_mut(SourcePath::new(path)).unwrap();
        for (at, length, with) in damage {
            let start = damaged.floor_char_boundary(at.index(damaged.len()));
            damaged.replace_range(start..damaged.floor_char_boundary(start + length), &with);
        }
        let (outcome, fixed) = fix(&["*"], &files);
        prop_assert!(outcome.errors.iter().all(|error| error.message.starts_with("syntax error")), "{:?}", outcome.errors);
        prop_assert!(syntax_errors(&files) > 0 || syntax_errors(&fixed) == 0);
    }
}
