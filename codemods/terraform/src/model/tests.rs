use iacfix_engine::{Memory, SourcePath, Workspace};

use super::*;

pub fn with_root<T>(files: &[(&str, &str)], test: impl for<'p> FnOnce(Module<'p>) -> T) -> T {
    Project::with(&Workspace::new(Memory::from_iter(files.iter().copied())), &Survey::default(), |project| {
        let result = test(project.open_module(SourcePath::new("")));
        assert_eq!(Vec::from_iter(project.take_errors()), []);
        result
    })
}

fn block<'p>(module: Module<'p>, address: &str) -> Block<'p> {
    module.declared(address).next().and_then(Site::block).expect(address)
}

fn shown(expr: Expr) -> String {
    let show = |value: Value| match value {
        Value::Reference(reference) => {
            let key = match reference.key {
                Key::Whole => String::new(),
                Key::Literal(key) => format!("[{key}]"),
                Key::Computed(_) | Key::Any => "[*]".to_owned(),
            };
            format!("{}{key}.{}", reference.address(), reference.attribute.unwrap_or("*"))
        }
        Value::Unknown(_) => "unknown".to_owned(),
        _ => format!("{:?}", value.with_gaps("?")),
    };
    let mut values: Vec<_> = expr.leaves().into_iter().map(show).collect();
    values.sort();
    values.dedup();
    values.join(" ")
}

const DECLARED: &str = r#"
resource "x_y" "a" {}
resource "x_y" "b" {}
resource "x_y" "many" { for_each = var.open }
resource "x_y" "some" { count = 2 }
variable "open" { default = "not the value" }
locals {
  both = { a = x_y.a.id, b = x_y.b.id }
  loop = local.loop
}
module "one" {
  source = "./echo"
  given  = x_y.a.id
}
module "each" {
  source   = "./echo"
  for_each = var.open
  given    = x_y.b.id
}
module "far" { source = "registry/far/aws" }
module "lost" { source = "./missing" }
"#;
const ECHO: &str = "variable \"given\" {}\noutput \"echo\" { value = var.given }\n";

#[test]
fn finds_what_a_value_can_hold() {
    let cases = [
        ("local.both.a", "x_y.a.id"),
        (r#""${local.both["b"]}""#, "x_y.b.id"),
        ("local.both[var.open]", "x_y.a.id x_y.b.id"),
        (r#"lookup(merge(local.both, { a = "new" }), "a", null)"#, r#""new""#),
        (r#"merge(local.both, var.open ? { a = "new" } : {}).a"#, r#""new" x_y.a.id"#),
        ("var.open ? x_y.a.id : null", "x_y.a.id"),
        (r#"try(x_y.some[0].id, "")"#, "x_y.some[0].id"),
        ("one(x_y.some[*].id)", ""),
        (r#"element(concat(x_y.some.*.id, [""]), 0)"#, "x_y.some[0].id"),
        (r#"join("", x_y.some.*.id)"#, r#""??""#),
        ("x_y.many.key.id", "x_y.many[key].id"),
        ("[for k, v in x_y.many : v.arn if k != 1]", "x_y.many[*].arn"),
        ("[for x_y in [{ a = 1 }] : x_y.a]", r#""1""#),
        ("[x_y.a, x_y.b][1].id", "x_y.b.id"),
        ("element([x_y.a.id, x_y.b.id], 1)", "x_y.b.id"),
        ("{ for k, v in { a = x_y.a, b = x_y.b } : k => v.id }.a", "x_y.a.id"),
        ("module.one.echo", "x_y.a.id"),
        ("flatten([for m in module.each : values(m)])", "x_y.b.id"),
        ("module.far.id", "module.far.id"),
        ("module.lost.id", "module.lost.id"),
        ("no_such.thing.id", "no_such.thing.id"),
        (r#""a-${x_y.a.id}""#, r#""a-?""#),
        ("var.open", "unknown"),
        ("local.loop", "unknown"),
    ];
    for (source, expected) in cases {
        let probe = format!("output \"probe\" {{\n  value = {source}\n}}");
        let files = [("main.tf", DECLARED), ("probe.tf", &probe), ("echo/main.tf", ECHO)];
        assert_eq!(
            with_root(&files, |root| shown(block(root, "output.probe").value("value").unwrap())),
            expected,
            "{source}"
        );
    }
}

#[test]
fn an_answer_says_whether_it_is_complete() {
    with_root(&[("main.tf", DECLARED), ("echo/main.tf", ECHO)], |root| {
        let open = block(root.project().open_module(SourcePath::new("echo")), "output.echo");
        let called = open.within(block(root, "module.one").site.called_module(None).unwrap());
        for _ in ["worked out", "remembered"] {
            let [open, called] = [open, called].map(|output| Reads::of(|| shown(output.value("value").unwrap())));
            assert_eq!(open, ("unknown".to_owned(), Reads::CALLER | Reads::INPUT));
            assert_eq!(called, ("x_y.a.id".to_owned(), Reads::empty()));
        }
    });
}

#[test]
fn iterators_shadow_and_can_be_renamed() {
    let probe = r#"resource "x_y" "probe" {
  for_each = local.both
  dynamic "outer" {
    for_each = [[each.value], [x_y.some[1].id]]
    iterator = it
    content {
      dynamic "it" {
        for_each = it.value
        content { held = it.value }
      }
    }
  }
}"#;
    with_root(&[("main.tf", DECLARED), ("probe.tf", probe)], |root| {
        assert_eq!(shown(block(root, "x_y.probe").values("outer.it.held")[0]), "x_y.a.id x_y.b.id x_y.some[1].id");
    });
}

#[test]
fn uses_and_dependencies_cross_module_calls() {
    let user =
        "resource \"x_z\" \"user\" {\n  id = module.one.echo\n}\nresource \"x_z\" \"coarse\" {\n  id = local.both.b\n}";
    with_root(&[("main.tf", DECLARED), ("user.tf", user), ("echo/main.tf", ECHO)], |root| {
        let [a, b, user, coarse] = ["x_y.a", "x_y.b", "x_z.user", "x_z.coarse"].map(|address| block(root, address));
        assert_eq!(a.uses().iter().map(|found| found.user.address()).collect::<Vec<_>>(), ["x_z.user"]);
        assert_eq!([user.waits_for(&[a]), user.waits_for(&[b]), coarse.waits_for(&[a])], [true, false, true]);
        assert_eq!([a.would_cycle_with(user), user.would_cycle_with(coarse)], [true, false]);
    });
}

#[test]
fn locals_and_modules_that_loop_or_double_finish() {
    let steps = ["concat(P, P)", "[P, P]", "merge(P, P)", "\"${P}${P}\"", "flatten([P, P])", "var.x ? P : P"];
    for (step, length) in steps.into_iter().map(|step| (step, 60)).chain([("P", 5000)]) {
        let chain = (1..=length).map(|at| format!("l{at} = {}\n", step.replace('P', &format!("local.l{}", at - 1))));
        let source = format!(
            "locals {{\nl0 = {{ a = x_y.a.id }}\n{}}}\noutput \"o\" {{ value = local.l{length} }}",
            String::from_iter(chain)
        );
        with_root(&[("main.tf", &source)], |root| {
            let value = block(root, "output.o").value("value").unwrap();
            assert!(value.known().is_none() && value.made_from().len() <= 1, "{step}");
        });
    }

    let module = |at: usize| {
        let call = |name| format!("module \"{name}\" {{\nsource = \"../m{}\"\nv = var.v\n}}\n", (at + 1) % 40);
        let rest = "resource \"x_y\" \"r\" {}\nvariable \"v\" {}\noutput \"o\" { value = [x_y.r.id, var.v, module.a.o, module.b.o] }";
        (format!("m{at}/main.tf"), format!("{}{}{rest}", call("a"), call("b")))
    };
    let files: Vec<_> = (0..40).map(module).collect();
    with_root(&files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect::<Vec<_>>(), |root| {
        let first = root.project().open_module(SourcePath::new("m0"));
        assert!(
            block(first, "output.o").value("value").unwrap().leaves().iter().any(|it| matches!(it, Value::Unknown(_)))
        );
        assert_eq!(block(first, "x_y.r").uses()[0].user.address(), "output.o");
    });
}

#[test]
fn conditions_exclude_each_other() {
    let cases = [
        ("count = var.a ? 1 : 0", "count = var.a ? 0 : 1", true),
        ("count = var.a && var.b ? 1 : 0", "count = var.a && !var.b ? 1 : 0", true),
        (r#"count = var.a == "x" ? 1 : 0"#, r#"for_each = var.a == "y" ? toset(["k"]) : []"#, true),
        ("count = length(var.a) > 0 ? 1 : 0", "count = length(var.a) == 0 ? 1 : 0", true),
        ("count = 0", "", true),
        ("count = var.a ? 1 : 0", "count = var.b ? 0 : 1", false),
        ("count = var.a || var.b ? 1 : 0", "count = !var.a ? 1 : 0", false),
    ];
    for (first, second, expected) in cases {
        let source = format!(
            "variable \"a\" {{}}\nvariable \"b\" {{}}\nresource \"x_y\" \"a\" {{ {first} }}\nresource \"x_y\" \"b\" {{ {second} }}"
        );
        assert_eq!(
            with_root(&[("main.tf", &source)], |root| block(root, "x_y.a").excludes(block(root, "x_y.b"))),
            expected,
            "{source}"
        );
    }
}

#[test]
fn ignore_changes_covers_paths() {
    let source = "resource \"x_y\" \"a\" {\nlifecycle { ignore_changes = [tags[\"a.b\"], \"old\", rule[0].x] }\n}\n\
        resource \"x_y\" \"b\" {\nlifecycle { ignore_changes = all }\n}";
    with_root(&[("main.tf", source)], |root| {
        let a = block(root, "x_y.a");
        assert_eq!(
            [r#"tags["a.b"]"#, "tags", "old", r#"old["k"]"#, "rule"].map(|path| a.ignores(path)),
            [true, false, true, true, false]
        );
        assert!(a.ignores_part_of("rule") && block(root, "x_y.b").ignores("anything"));
    });
}

#[test]
fn constraints_rule_out_versions() {
    let rules_out = |constraint: &str| Version(1, 7, 0).is_ruled_out_by(constraint);
    for constraint in ["~> 1.5.0", "= 1.6.9", "v1.6.0", ">= 1.0, < 1.7", "~> 0.15", "<= 1.6"] {
        assert!(rules_out(constraint), "{constraint}");
    }
    for constraint in ["~> 1.5", ">= 0.12", "~> 1.7.0", "1.9.2", "!= 1.7.0", "< 2.0", "main", ""] {
        assert!(!rules_out(constraint), "{constraint}");
    }
}

#[test]
fn a_string_keeps_its_known_text_though_a_gap_refers_to_a_list() {
    let source = "resource \"x_y\" \"a\" { list = [1] }\nresource \"x_y\" \"b\" { name = \"arn:${x_y.a.list}\" }\n";
    assert_eq!(with_root(&[("main.tf", source)], |root| block(root, "x_y.b").evaluate("name").with_gaps("?")), "arn:?");
}

#[test]
fn an_ignored_path_may_hold_comments_and_line_breaks() {
    let source = "resource \"x_y\" \"a\" {\nlifecycle {\nignore_changes = [pool[ # first\n0]\n.max-size]\n}\n}\n";
    with_root(&[("main.tf", source)], |root| {
        assert_eq!(["pool[0].max-size", "pool[0].max"].map(|path| block(root, "x_y.a").ignores(path)), [true, false]);
    });
}
