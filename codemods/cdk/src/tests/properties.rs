//! Whatever is done to an example: no panic, no new syntax error, and a second run changes nothing.

use iacfix_grammars::typescript::count_errors;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{examples, fix};

/// Each takes a line of the example in place of `@`.
const MUTATIONS: &[&str] = &[
    "",
    "@\n@",
    "if (unknown) @",
    "if (unknown) {} else\n@",
    "for (const item of items) { @ }",
    "[1, 2].forEach((n) => { @ });",
    "try { @ } finally {}",
    "/* é */ @ // note",
    "@ (",
    "} @",
    "const iam = 1, Policy = 2;\n@",
    "fn?.grantInvoke((fn as any)!); @",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(29298), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn mutated_examples_are_never_damaged(
        source in select(examples::all().into_iter().map(|example| example.cyclic).collect::<Vec<_>>()),
        mutations in prop::collection::vec((any::<Index>(), select(MUTATIONS)), 0..4),
        path in select(&["stack.ts", "stack.js"][..]),
    ) {
        let mut lines: Vec<_> = source.lines().map(str::to_owned).collect();
        for (line, mutation) in mutations {
            // The example proper is at the end.
            let at = lines.len() - 3 - line.index(8);
            lines[at] = mutation.replace('@', &lines[at]);
        }
        let before = lines.join("\n");
        let (outcome, fixed) = fix(&[(path, &before)]);
        let after = fixed.0.values().next().unwrap();
        prop_assert!(outcome.errors.iter().all(|error| error.message.starts_with("syntax error")), "{:?}\n{}", outcome.errors, before);
        prop_assert!(count_errors(after) <= count_errors(&before));
        prop_assert_eq!(fix(&[(path, after)]).0.changes, []);
    }
}
