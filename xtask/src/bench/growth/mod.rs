//! Multiplies each rule's own example, and fails if the CPU time grows much faster than the work.

mod terraform;
mod typescript;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;

use super::measure::side_by_side;
use super::{Bench, print_header};

/// The most that ten times the work may cost.
const MAX_RATIO: f64 = 15.0;

/// Each path with its text.
type Files = BTreeMap<String, String>;

/// One way in which a project grows.
struct Shape {
    title: &'static str,
    size: usize,
    /// A rule may care for what one of these changes, so the first that keeps its findings is used.
    ways: &'static [fn(&Files, usize) -> Files],
    /// Whether each copy has findings of its own. If not, they share the example's.
    has_own_findings: bool,
}

const FOLDERS: Shape = Shape { title: "folders", size: 100, ways: &[in_folders], has_own_findings: true };

/// `only` names the rules. Without any, it is all of them.
pub fn run(bench: &Bench, only: &[String]) -> Result<()> {
    let iacfix = &bench.iacfix;
    let mut examples: BTreeMap<String, Files> = serde_json::from_str(&cmd!(bench.sh, "{iacfix} --examples").read()?)?;
    only.iter().try_for_each(|rule| examples.get(rule).map(drop).with_context(|| format!("{rule} is not a rule")))?;
    examples.retain(|rule, _| only.is_empty() || only.contains(rule));

    print_header(&["Rule", "Work", "CPU, once", "Ten times as much", "Ratio"]);
    let mut too_steep = Vec::new();
    for (rule, example) in &examples {
        for shape in shapes(example) {
            let work = format!("{} {}", shape.size, shape.title);
            let [once, tenfold] = times(bench, rule, example, shape).with_context(|| format!("{rule}, {work}"))?;
            let ratio = tenfold.div_duration_f64(once);
            println!("| {rule} | {work} | {} ms | {} ms | {ratio:.1}× |", once.as_millis(), tenfold.as_millis());
            too_steep.extend((ratio > MAX_RATIO).then(|| format!("{rule} ({})", shape.title)));
        }
    }
    ensure!(too_steep.is_empty(), "ten times the work costs over {MAX_RATIO} times the CPU: {}", too_steep.join(", "));
    Ok(())
}

fn shapes(example: &Files) -> &'static [Shape] {
    let has = |ending: &str| example.keys().any(|path| path.ends_with(ending));
    if has(".tf") {
        &terraform::SHAPES
    } else if has(".ts") || has(".js") {
        &[typescript::CONSTRUCTS, FOLDERS]
    } else {
        &[FOLDERS]
    }
}

fn times(bench: &Bench, rule: &str, example: &Files, shape: &Shape) -> Result<[Duration; 2]> {
    let write = |files: Files| {
        let scratch = tempfile::tempdir()?;
        files.iter().try_for_each(|(path, text)| bench.sh.write_file(scratch.path().join(path), text))?;
        anyhow::Ok(scratch)
    };
    let command = |folder: &Path| {
        let mut command = Command::new(&bench.iacfix);
        // Idle threads spin, which would count as work.
        command.current_dir(folder).env("RAYON_NUM_THREADS", "1").args(["--select", rule]);
        command
    };
    for multiply in shape.ways {
        let once = write(multiply(example, shape.size))?;
        let report = command(once.path()).args(["--check", "--format", "json"]).output()?.stdout;
        let findings = serde_json::from_slice::<Value>(&report)?["findings"].as_array().map_or(0, Vec::len);
        if findings >= if shape.has_own_findings { shape.size } else { 1 } {
            let tenfold = write(multiply(example, 10 * shape.size))?;
            let commands = [&once, &tenfold].map(|folder| (command(folder.path()), &[0][..]));
            return Ok(side_by_side(commands, bench.runs)?.map(|it| it.cpu));
        }
    }
    anyhow::bail!("the example loses its findings when it is multiplied")
}

fn in_folders(example: &Files, count: usize) -> Files {
    (0..count).flat_map(|copy| moved(example, &format!("group{copy}/v1"))).collect()
}

fn moved(files: &Files, folder: &str) -> Files {
    files.iter().map(|(path, text)| (format!("{folder}/{path}"), text.clone())).collect()
}
