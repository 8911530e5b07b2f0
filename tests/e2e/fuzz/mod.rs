//! Searches for input that breaks iacfix.
//!
//! The seed is fixed. `IACFIX_FUZZ_SECONDS` turns each test into a search of that length from random seeds.

mod cycles;
mod evaluator;
mod mutations;
mod outlines;
mod trial;

use std::env;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestRunner};

fn search<S: Strategy>(title: &str, cases: u32, inputs: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let run = |rng_seed| {
        let config = ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() };
        // Shrinking an input that runs into the cap on time would take hours.
        let config = ProptestConfig { max_shrink_time: 60_000, ..config };
        TestRunner::new(config).run(&inputs, &test).unwrap_or_else(|failure| panic!("{title}: {failure}"));
    };
    run(RngSeed::Fixed(7));
    let seconds = env::var("IACFIX_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (start, mut tried) = (Instant::now(), cases);
    while start.elapsed() < Duration::from_secs(seconds) {
        run(RngSeed::Random);
        tried += cases;
    }
    println!("{title}: {tried} inputs");
}
