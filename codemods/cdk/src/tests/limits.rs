//! Code that would make a naive evaluation loop, explode or overflow the stack. Each test would hang or crash.

use super::{fix, self_invoking, verdict};

fn steps(count: usize, step: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|this| step(this, this - 1) + "\n").collect()
}

#[test]
fn code_that_recurses_or_doubles_finishes() {
    let nest = |open: &str, close: &str| format!("{}{}", open.repeat(40), close.repeat(40));
    let sources = [
        "function a() { b(); b(); } function b() { a(); a(); } a();".to_owned(),
        "class A { b = new A(); get c() { return this.c; } } new A().c;".to_owned(),
        "for (;;) {} for (let i = 0; i >= 0; i++) {} const a = [1]; for (const b of a) a.push(b);".to_owned(),
        "type A = B; type B = A; interface C extends C {} const a: A = x, c: C = y; a.b.c; c.d;".to_owned(),
        "const a = {}; a.a = a; new lambda.Function(this, 'A', { environment: a });".to_owned(),
        steps(60, |this, last| format!("function f{this}() {{ f{last}(); f{last}(); }}")) + "f60();",
        steps(60, |this, last| format!("const a{this} = [...a{last}, ...a{last}];")),
        steps(60, |this, last| format!("const a{this} = [a{last}, a{last}].flat();")),
        steps(60, |this, last| format!("const a{this} = [a{last}, a{last}];")) + "JSON.stringify(a60);",
        "let a = 'a';".to_owned() + &"a = a + a;".repeat(60),
        "let a;".to_owned() + &"a = x() ? a : [a];".repeat(60),
        steps(60, |this, last| format!("class C{this} {{ a = new C{last}(); b = new C{last}(); }}")),
        steps(5000, |this, last| format!("function f{this}() {{ return [f{last}()]; }}")) + "f5000();",
        nest("for (const a of [1, 2, 3]) {", "}"),
        nest("xs.forEach(() => {", "});"),
        nest("switch (x()) { case 1: case 2: ", "}"),
    ];
    for source in sources {
        assert_eq!(verdict(&[("a.ts", &self_invoking(&source))]), "fix", "{source}");
    }
}

#[test]
fn imports_that_loop_or_double_finish() {
    let uses = self_invoking("import { a, b } from './m40'; a(); b();");
    let module =
        |last| format!("export * from './m{last}'; export * from './m{last}'; export {{ b }} from './m{last}';");
    let modules: Vec<_> = (0..=40).map(|this| (format!("m{this}.ts"), module((this + 40) % 41))).collect();
    let files = modules.iter().map(|(path, text)| (path.as_str(), text.as_str()));
    assert_eq!(verdict(&files.chain([("a.ts", &*uses)]).collect::<Vec<_>>()), "fix");
}

#[test]
fn nesting_is_followed_up_to_the_limit_and_refused_past_it() {
    let nested = |depth| self_invoking(&format!("const a = {}1{};", "f([".repeat(depth), "])".repeat(depth)));
    assert_eq!(verdict(&[("a.ts", &nested(245))]), "fix");
    let (outcome, _) = fix(&[("a.ts", &nested(50_000))]);
    assert_eq!(outcome.errors[0].message, "nesting on line 2 is deeper than the limit of 500");
}
