//! Hand-written uses: what each becomes, and which ones stop the fix.

use crate::*;

const CALLER: &str = "config/iam.go";

/// Code in another package, with `r`, a role, and `p`, its parameters.
fn caller(body: &str, declarations: &str) -> String {
    format!(
        "package config\n\nimport (\n\t\"example.test/p/apis/iam/v1\"\n\t\"other.test/sdk\"\n)\n\n\
         func f(r *v1.Role, p v1.RoleParameters) {{\n\t{body}\n}}\n\n{declarations}\n"
    )
}

/// In `after`, `Get(` and the like stand for the helpers.
#[track_caller]
fn assert_becomes(before: &str, after: &str, declarations: &str) {
    let helpers = ["Get(", "Put(", "PutMap(", "Set(", "Entries(", "Delete(", "Clear("];
    let after = helpers.iter().fold(after.to_owned(), |code, helper| code.replace(helper, &format!("iacfix{helper}")));
    let files = provider(&[(CALLER, &caller(before, declarations))]);
    let (outcome, fixed) = fix(&["*"], &files);
    assert_eq!(outcome.errors, []);
    assert_eq!(text(&fixed, CALLER), caller(&after, declarations));
    assert_eq!(pointers(&fixed, TYPES), 6, "{:#?}", outcome.findings.iter().map(|it| &it.help).collect::<Vec<_>>());
    assert_eq!(fix(&["*"], &regenerated(&files, &fixed)).1, fixed, "regeneration gives another tree");
}

#[track_caller]
fn assert_flagged(field: &str, body: &str, declarations: &str, reason: &str) {
    let (outcome, _) = fix(&[field], &provider(&[(CALLER, &caller(body, declarations))]));
    assert_eq!((outcome.changes.len(), subjects(&outcome)), (0, vec![field]), "{body}");
    let help = &outcome.findings[0].help;
    assert!(help.contains("config/iam.go:9 ") && help.contains(reason), "{help}");
}

#[test]
fn receivers_resolve_through_every_kind_of_binding() {
    let declarations = "type alias = v1.RoleParameters\ntype mine v1.RoleParameters\n\
        type box struct {\n\tsdk.Base\n\t*v1.Role\n}\ntype getter interface{ Role() (int, *v1.Role) }\n\
        var (\n\tall = map[string][]v1.RoleParameters{}\n)\nfunc pair() (a, b v1.RoleParameters, err error)";
    for (setup, receiver) in [
        ("q := &r.Spec.InitProvider", "(*q)"),
        ("var q alias", "q"),
        ("q := mine(p)", "q"),
        ("q := new(box)", "q.Spec.ForProvider"),
        ("_, q := getter(nil).Role()", "q.Spec.ForProvider"),
        ("_, q, _ := pair()", "q"),
        ("q, ok := all[\"a\"]", "q[1:][0]"),
        ("q := append(make([]*alias, 0), &p)", "q[0]"),
        ("q := <-make(chan alias)", "q"),
        ("q := func() alias { return p }", "q()"),
        ("type local struct{ alias }", "local{}"),
        ("var q any", "q.(*v1.Role).Spec.ForProvider"),
        ("p := []struct{ in alias }{{p}}", "p[0].in"),
        ("if p := r.Status.AtProvider; true {\n\t}", "p"),
    ] {
        let code = |usage: String| format!("{setup}\n\t_ = {usage}");
        assert_becomes(&code(format!("{receiver}.Arns")), &code(format!("Get({receiver}.Arns)")), declarations);
    }
}

#[test]
fn the_same_name_on_another_type_stays() {
    for body in [
        "p := r.Status.AtProvider\n\t_ = p.Arns",
        "_ = func(p struct{ Arns int }) { p.Arns++ }",
        "out, err := sdk.New(\"a\").List(p)\n\t_ = out.Items[0].Arns",
        "_ = []sdk.Input{{Arns: nil, Tags: sdk.Tags}}",
        "const Arns = 1\n\t_ = map[int]int{Arns: 1}",
        "_ = \"p.Arns\" // p.Arns",
    ] {
        assert_becomes(body, body, "");
    }
}

#[test]
fn code_that_suits_a_pointer_stays() {
    for body in [
        "_ = nil != (p.Arns)",
        "p.Arns, p.Tags = nil, nil",
        "p.Arns, r.Spec.InitProvider.Arns = r.Spec.InitProvider.Arns, p.Arns",
        "_ = v1.RoleInitParameters{Arns: p.Arns, Tags: nil}",
        "p.Arns = p.Olds",
        "p.Olds = p.Arns",
        "_ = v1.RoleInitParameters(p)",
        "_ = *p.Arns",
        "p.Arns = &[]*string{}",
        "take(p.Arns)",
        "_ = func() *[]*string { return p.Arns }",
    ] {
        assert_becomes(body, body, "func take(list *[]*string) {}");
    }
}

#[test]
fn stores_go_through_the_setter() {
    for (before, after) in [
        ("p.Arns = r.Status.AtProvider.Arns", "p.Arns = Put(p.Arns, r.Status.AtProvider.Arns)"),
        ("r.Status.AtProvider.Arns = p.Arns", "r.Status.AtProvider.Arns = Get(p.Arns)"),
        ("p.Arns, p.Tags = a, b", "p.Arns, p.Tags = Put(p.Arns, a), PutMap(p.Tags, b)"),
        ("p.Arns = append(p.Arns, p.Olds...)", "p.Arns = Put(p.Arns, append(Get(p.Arns), Get(p.Olds)...))"),
        ("p.Arns = sdk.List(a + (b - c))", "p.Arns = Put(p.Arns, sdk.List(a+(b-c)))"),
        ("_ = v1.RoleParameters{a, nil, b}", "_ = v1.RoleParameters{Put(nil, a), nil, PutMap(nil, b)}"),
        ("_ = map[int]*v1.RoleParameters{1: {Arns: a}}", "_ = map[int]*v1.RoleParameters{1: {Arns: Put(nil, a)}}"),
        ("next().Arns = a", "Set(&next().Arns, a)"),
        ("p.Arns[0], p.Tags[k] = p.Tags[k], nil", "Get(p.Arns)[0], Entries(&p.Tags)[k] = Get(p.Tags)[k], nil"),
        ("delete(p.Tags, k)", "Delete(&p.Tags, k)"),
        ("clear(p.Tags)", "Clear(&p.Tags)"),
        ("p.Tags = tags\n\tfmt.Print(tags)", "p.Tags = PutMap(p.Tags, tags)\n\tfmt.Print(tags)"),
        ("p.Arns, err = sdk.List(p.Olds)", "p.Arns, err = iacfixPutResult(p.Arns)(sdk.List(Get(p.Olds)))"),
        ("p.Tags, _ = load()", "p.Tags, _ = iacfixPutMapResult(p.Tags)(load())"),
        ("_ = &p.Arns[0]", "_ = &Get(p.Arns)[0]"),
    ] {
        assert_becomes(before, after, "func next() *v1.RoleParameters\nfunc load() (map[string]*string, error)");
    }
}

#[test]
fn an_empty_function_keeps_its_column() {
    let functions = |body: &str, gap| format!("func a(p v1.RoleParameters) {{ {body} }}\nfunc b(){gap}{{}}");
    let long = format!("_ = len(p.Arns) + {}", "1".repeat(50));
    let files = provider(&[(CALLER, &caller("", &functions(&long, " ".repeat(20))))]);
    assert!(text(&fix(&["Role.arns"], &files).1, CALLER).ends_with("\n}\nfunc b() {}\n"));
}

#[test]
fn a_copy_from_a_field_that_does_not_change_is_wrapped_until_it_does() {
    let (_, half) = fix(&["Role.arns"], &provider(&[(CALLER, &caller("p.Arns = p.Olds", ""))]));
    assert_eq!(text(&half, CALLER), caller("p.Arns = iacfixPut(p.Arns, p.Olds)", ""));
    assert_eq!(text(&fix(&["Role.olds"], &half).1, CALLER), caller("p.Arns = p.Olds", ""));
}

#[test]
fn a_use_that_can_not_be_rewritten_stops_the_fix() {
    let generic = "func first[T any](all ...T) T";
    assert_flagged("Role.arns", "sdk.Decode(&(p.Arns))", "", "address");
    assert_flagged("Role.arns", "_ = first(p).Arns", generic, "can't be resolved");
    assert_flagged("Role.arns", "_ = sdk.Clone(p).Arns", "", "can't be resolved");
    assert_flagged("Role.arns", "_ = sdk.Load().Spec.ForProvider.Arns", "", "can't be resolved");
    assert_flagged("Role.arns", "_ = new(p.Arns)", "", "can't be resolved");
    assert_flagged("Role.arns", "p.Arns, ok = sdk.List()", "", "among other values");
    assert_flagged("Role.arns", "p.Arns, err = list()", "func list() ([]*string, *Fault)", "among other values");
    assert_flagged("Role.arns", "for _, p.Arns = range lists {\n\t}", "", "among other values");
    assert_flagged("Role.arns", "_ = v1.RoleObservation(p)", "", "converts");
    assert_flagged("Role.tags", "p.Tags = make(map[string]*string)\n\treturn p.Tags", "", "another name");
    assert_flagged("Role.tags", "p.Tags = make(map[string]*string)\n\ttags = p.Tags", "", "another name");
    assert_flagged("Role.tags", "p.Tags = tags\n\ttags[k] = v", "", "another name");
    assert_flagged("Role.tags", "p.Tags = map[string]*string{}\n\tsdk.Fill(p.Tags)", "", "another name");
}

#[test]
fn a_flag_stops_only_its_own_field() {
    let (outcome, fixed) = fix(&["*"], &provider(&[(CALLER, &caller("_, _ = &p.Arns, p.Olds", ""))]));
    assert_eq!(outcome.findings.iter().map(|it| it.fix.is_some()).collect::<Vec<_>>(), [false, true, true]);
    assert_eq!(text(&fixed, CALLER), caller("_, _ = &p.Arns, iacfixGet(p.Olds)", ""));
}

#[test]
fn an_unknown_receiver_matters_only_where_the_type_can_be_seen() {
    let unknown = |import| format!("package far\n\nimport _ \"{import}\"\n\nvar _ = mystery().Arns\n");
    let is_fixed = |import| {
        let files = provider(&[(CALLER, &caller("", "")), ("far/far.go", &unknown(import))]);
        !fix(&["Role.arns"], &files).0.changes.is_empty()
    };
    assert!(is_fixed("fmt"));
    assert!(!is_fixed("example.test/p/config"));
}

#[test]
fn imports_resolve_across_modules_and_without_one() {
    let user =
        |import| format!("package tool\n\nimport {import}\n\nfunc f(p RoleParameters) int {{ return len(p.Arns) }}\n");
    let mut files = provider(&[("tool/tool.go", &user(". \"example.test/p/apis/iam/v1\""))]);
    let is_wrapped = |files: &Memory| text(&fix(&["Role.arns"], files).1, "tool/tool.go").contains("iacfixGet(p.Arns)");
    files.0.insert("tool/go.mod".into(), "module tool\n\ngo 1.18\n".into());
    assert!(is_wrapped(&files));
    files.0.insert("tool/go.mod".into(), "module tool\n\ngo 1.17\n".into());
    assert!(fix(&["Role.arns"], &files).0.findings[0].help.contains("Go 1.18"));
    files.0.retain(|path, _| path.file_name() != Some("go.mod"));
    assert!(is_wrapped(&files));
}

#[test]
fn the_helper_file_gains_only_what_it_lacks_and_shares_its_packages_build_tag() {
    const HELPERS: &str = "config/iacfix_option.go";
    let tagged = format!("//go:build e2e\n\n{}", caller("p.Arns, p.Tags = a, b\n\t_ = p.Arns", ""));
    let (_, lists) = fix(&["Role.arns"], &provider(&[(CALLER, &tagged)]));
    assert!(text(&lists, HELPERS).starts_with("//go:build e2e\n\n"));
    assert!(!text(&lists, HELPERS).contains("Map"));
    let (_, maps) = fix(&["Role.tags"], &lists);
    let added = text(&maps, HELPERS).strip_prefix(text(&lists, HELPERS)).unwrap();
    assert_eq!((added.matches("\nfunc ").count(), added.contains("func iacfixPutMap")), (1, true));
}

#[test]
fn a_use_in_a_file_whose_package_clause_is_broken_is_an_error_of_that_file() {
    let code = "package v1\n\nfunc f(p RoleParameters) { _ = p.Arns }\n";
    for broken in [format!("\"// Header\n{code}"), code.replace("v1", "v1 }"), code.replace("package v1", "v1")] {
        let (outcome, _) = fix(&["Role.arns"], &provider(&[("apis/iam/v1/use.go", &broken)]));
        let errors = Vec::from_iter(outcome.errors.iter().map(|it| format!("{}: {}", it.path, it.message)));
        assert_eq!((errors, outcome.changes), (vec!["apis/iam/v1/use.go: syntax error on line 1".into()], vec![]));
    }
}
