//! Reads `examples.txt`. `cargo xtask prove` includes this file, so it uses only the standard library.

pub struct Example {
    /// The heading, without its verdict.
    pub title: &'static str,
    pub is_fixable: bool,
    pub cyclic: String,
    pub acyclic: String,
}

pub fn all() -> Vec<Example> {
    let mut sections = include_str!("../../examples.txt").split("\n== ");
    let frame = sections.next().unwrap_or_default();
    let frame = &frame[frame.find("import").unwrap_or(0)..];
    let example = |section: &'static str| {
        let (heading, body) = section.split_once('\n').expect("an example has a body");
        let (verdict, title) = heading.split_once(": ").expect("a heading starts with a verdict");
        let body: Vec<_> = body.lines().map(|line| format!("    {line}")).collect();
        let [cyclic, acyclic] = [0, 1].map(|side| frame.replace("BODY", &choose(&body.join("\n"), side)));
        Example { title, is_fixable: verdict == "fix", cyclic, acyclic }
    };
    sections.map(example).collect()
}

/// Replaces each `«a|b»` with one of its sides.
fn choose(text: &str, side: usize) -> String {
    let parts = text.split(['«', '»']).enumerate();
    parts.map(|(at, part)| if at % 2 == 0 { part } else { part.split('|').nth(side).unwrap_or_default() }).collect()
}
