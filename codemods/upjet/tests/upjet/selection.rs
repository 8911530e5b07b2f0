//! Which declarations make up a field, and when it is reported.

use crate::*;

const PROMISE: &str = "\t// To remove all an empty\n\t// list should be given.\n";

fn documented() -> String {
    resource("Pool", &format!("{PROMISE}{}", field("Ids", "[]*string")))
}

fn versions() -> Memory {
    let plain = resource("Pool", &field("Ids", "[]*string"));
    Memory::from_iter([
        ("apis/cluster/ec2/v1beta1/zz_pool_types.go", plain.clone()),
        ("apis/cluster/ec2/v1beta2/zz_pool_types.go", documented()),
        ("apis/cluster/ec2/v1beta2/zz_lake_types.go", resource("Lake", &field("Ids", "[]*string"))),
        ("apis/cluster/rds/v1beta1/zz_pool_types.go", plain.clone()),
        ("apis/namespaced/ec2/v1alpha1/zz_pool_types.go", plain.replace("Parameters", "Parameters_2")),
    ])
}

#[test]
fn one_comment_changes_the_kind_in_every_version_and_scope_of_its_group() {
    let (outcome, fixed) = fix(&[], &versions());
    assert_eq!(subjects(&outcome), ["Pool.ids"]);
    assert_eq!(fixed.0.keys().map(|path| pointers(&fixed, path.as_str())).collect::<Vec<_>>(), [2, 0, 2, 0, 2]);
}

#[test]
fn naming_any_one_declaration_gives_the_whole_fix() {
    let (whole, fixed) = fix(&[], &versions());
    for path in versions().0.into_keys() {
        let declares = pointers(&fixed, path.as_str()) > 0;
        let scope = Scope { files: [path].into(), whole_project: false };
        let (outcome, _) = testing::fix_scope(&upjet(&[]), &[RULE], &versions(), &scope);
        assert_eq!(outcome.changes, if declares { whole.changes.clone() } else { Vec::new() }, "{scope:?}");
        assert_eq!(outcome.findings.len(), usize::from(declares));
    }
}

#[test]
fn a_version_with_an_unusual_name_changes_too() {
    let plain = resource("Pool", &field("Ids", "[]*string"));
    let files = Memory::from_iter([("ec2/v1/zz_types.go", documented()), ("ec2/v12beta34/zz_types.go", plain)]);
    assert_eq!(fix(&[], &files).0.changes.len(), 2);
}

#[test]
fn a_new_version_catches_up_with_those_that_are_fixed() {
    let (_, fixed) = fix(&[], &versions());
    let mut behind = versions();
    behind.0.extend(fixed.0.clone().into_iter().filter(|(path, _)| path.as_str().contains("v1beta2")));
    assert_eq!(fix(&[], &behind).1, fixed);
}

#[test]
fn an_ignore_comment_on_any_declaration_silences_that_field_alone() {
    let mut files = provider(&[]);
    let ignored = text(&files, TYPES).replacen("\tOlds", "\t// iacfix:ignore upjet-optional-field\n\tOlds", 1);
    files.0.insert("apis/iam/v2/zz_role_types.go".into(), ignored);
    let (outcome, fixed) = fix(&["*"], &files);
    assert_eq!((subjects(&outcome), pointers(&fixed, TYPES)), (vec!["Role.arns", "Role.tags"], 4));
}

#[test]
fn only_lists_and_maps_that_stand_for_arguments_are_chosen() {
    let others =
        "\tIdsRefs []Reference `json:\"idsRefs,omitempty\" tf:\"-\"`\n\tOwn []string `json:\"own,omitempty\"`\n";
    let fields = format!("{PROMISE}{}{PROMISE}{others}", field("Note", "*string"));
    let trailing = format!("\tA int // An empty list removes it.\n{}", field("Ids", "[]*string"));
    let observed = documented().replace("Pool", "Lake").replace("Parameters", "Status");
    assert_eq!(subjects(&fix(&["*"], &Memory::from_iter([(TYPES, resource("Pool", &fields))])).0), [""; 0]);
    for types in [resource("Pool", &trailing), observed] {
        assert_eq!(subjects(&fix(&[], &Memory::from_iter([(TYPES, types)])).0), [""; 0]);
    }
}

#[test]
fn a_nested_field_is_known_by_its_path_whatever_its_struct_is_called() {
    let block = |name, doc| format!("package v1\n\ntype {name} struct {{\n{doc}{}}}\n", field("Ports", "[]*float64"));
    let files = |doc| {
        Memory::from_iter([
            ("v1/zz_wall_types.go", resource("Wall", &field("Rule", "[]RuleParameters"))),
            ("v1/zz_blocks.go", block("RuleParameters", doc)),
            ("v2/zz_wall_types.go", resource("Wall", &field("Rule", "*WallRuleParameters"))),
            ("v2/zz_blocks.go", block("WallRuleParameters", "")),
            ("v2/zz_other.go", block("RuleParameters", "")),
        ])
    };
    for (option, doc) in [("Wall.rule.ports", ""), ("Wall.Rule.Ports", ""), ("Other.field", PROMISE)] {
        let (outcome, _) = fix(&[option], &files(doc));
        assert_eq!(subjects(&outcome), ["Wall.rule.ports"]);
        assert_eq!(
            Vec::from_iter(outcome.changes.iter().map(|it| it.path.as_str())),
            ["v1/zz_blocks.go", "v2/zz_blocks.go"]
        );
    }
}
