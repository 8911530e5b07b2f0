use super::*;

fn cloud(type_name: &str) -> &'static Cloud {
    Cloud::of_type(type_name).expect("the type is a cloud's")
}

fn limit(type_name: &str, path: &str) -> Limit {
    cloud(type_name).limits(type_name).find(|limit| limit.path == path).expect("the path has a limit")
}

fn value(type_name: &str, path: &str) -> Value {
    cloud(type_name).values(type_name).find(|value| value.path == path).expect("the path has a row")
}

fn takes(type_name: &str, path: &str) -> Option<Takes> {
    cloud(type_name).takes(type_name).find(|takes| takes.path == path)
}

fn gives(type_name: &str) -> Gives {
    cloud(type_name).gives(type_name).expect("the type's id is known")
}

#[test]
fn every_row_is_found_and_read() {
    fn check(table: Table, read: impl Fn(&str) -> usize) {
        let mut keys: Vec<_> = table.starting_at("").map(|(key, _)| key).collect();
        assert!(keys.is_sorted() && keys.len() == table.0.lines().count() - 1);
        for rows in keys.chunk_by_mut(|one, other| one == other) {
            assert!(read(rows[0]) >= rows.len(), "{}", rows[0]);
        }
    }
    check(UTILITY_SCHEMA, |name| schema(name).iter().count());
    for cloud in CLOUDS {
        check(cloud.schema, |name| schema(name).iter().count());
        check(cloud.limits, |name| cloud.limits(name).count());
        check(cloud.values, |name| cloud.values(name).count());
        check(cloud.gives, |name| cloud.gives(name).iter().count());
        check(cloud.takes, |name| cloud.takes(name).filter(|takes| takes.arn || takes.name || takes.id).count());
        check(cloud.unique, |name| cloud.unique(name).iter().count());
        check(cloud.replaces, |name| usize::from(!cloud.replaces(name).is_empty()));
        check(cloud.together, |name| cloud.together(name).count());
    }
}

#[test]
fn the_tables_of_aws_reach_its_last_service_and_its_data_sources() {
    assert_eq!(limit("aws_xray_sampling_rule", "rule_name").most, Some(32));
    assert_eq!(value("aws_xray_encryption_config", "type").path, "type");
    assert!(takes("data.aws_subnet", "vpc_id").is_some_and(|takes| takes.id && !takes.arn));
}

#[test]
fn a_type_belongs_to_the_cloud_of_its_first_word() {
    let name = |type_name| Cloud::of_type(type_name).map(|cloud| cloud.name);
    assert_eq!(name("data.azurerm_subnet"), Some("azure"));
    assert_eq!(name("aws_not_yet_invented"), Some("aws"));
    assert_eq!([name("awscc_s3_bucket"), name("random_id"), name("aws"), name("")], [None; 4]);
}

#[test]
fn schemas_tell_blocks_lists_and_secrets() {
    let group = schema("aws_security_group").unwrap();
    assert!(group.blocks.contains("ingress") && group.lists.contains("egress") && !group.lists.contains("tags"));
    assert!(group.optional_computed.contains("name") && group.has_attribute("arn") && !group.has_argument("arn"));
    assert!(schema("data.aws_iam_role").unwrap().required.contains("name"));
    assert!(schema("google_sql_user").unwrap().sensitive.contains("password"));
    assert!(schema("random_password").unwrap().sensitive.contains("result"));
    assert!(schema("aws_not_yet_invented").is_none());
}

#[test]
fn limits_hold_lengths_characters_and_affixes() {
    let vault = limit("azurerm_key_vault", "name");
    assert_eq!((vault.source, vault.least, vault.most), (Source::Provider, 3, Some(24)));
    assert!(vault.characters.allows('-') && !vault.characters.allows('_') && !vault.characters.allows('é'));
    assert!(!vault.first.allows('1') && vault.last.allows('1') && vault.never.contains("--"));
    assert_eq!(limit("aws_alb_target_group", "name_prefix").most, Some(6));
    assert_eq!(limit("aws_kms_alias", "name").prefix, "alias/");
    assert!(limit("google_service_account", "description").characters.allows('_'));
}

#[test]
fn values_hold_choices_and_ranges() {
    let MustBe::OneOf(tiers) = value("azurerm_storage_account", "account_tier").must_be else { panic!() };
    assert!(tiers.allows("Standard") && !tiers.allows("standard"));
    let MustBe::OneOf(protocols) = value("aws_lb_target_group", "health_check.protocol").must_be else { panic!() };
    assert!(protocols.allows("https") && !protocols.allows("ftp"));
    let MustBe::Number(seconds) = value("aws_lb_target_group", "slow_start").must_be else { panic!() };
    assert_eq!([0.0, 1.0, 30.0, 901.0].map(|number| seconds.allows(number)), [true, false, true, false]);
    assert!(value("azurerm_key_vault", "tenant_id").refuses_empty);
}

#[test]
fn what_an_id_gives_compares_with_what_an_argument_takes() {
    let role = takes("aws_lambda_function", "role").unwrap();
    assert!(role.arn && !role.name && role.kinds.contains(gives("aws_iam_role").kind.unwrap()));
    assert_eq!((gives("aws_iam_role").id, gives("aws_iam_role").same_as), (Id::Argument, Some("name")));
    assert_eq!((gives("aws_ecs_cluster").id, gives("data.aws_vpc").prefix), (Id::Arn, Some("vpc-")));
    let subnet = takes("azurerm_network_interface", "ip_configuration.subnet_id").unwrap();
    assert!(subnet.id && subnet.kinds.contains(gives("azurerm_subnet").kind.unwrap()));
}

#[test]
fn an_argument_that_takes_two_forms_is_never_given_one() {
    for (type_name, path) in [
        ("aws_cloudwatch_event_rule", "event_bus_name"),
        ("aws_ecs_service", "cluster"),
        ("aws_lambda_permission", "function_name"),
        ("aws_secretsmanager_secret", "kms_key_id"),
        ("aws_secretsmanager_secret_version", "secret_id"),
        ("aws_sns_topic", "kms_master_key_id"),
    ] {
        assert!(takes(type_name, path).is_none_or(|takes| takes.arn && (takes.name || takes.id)), "{type_name}");
    }
}

#[test]
fn keys_leave_out_labels() {
    let aws = cloud("aws_vpc");
    let rule = aws.unique("aws_cloudwatch_event_rule").unwrap();
    assert_eq!(rule.arguments.iter().collect::<Vec<_>>(), ["event_bus_name", "name"]);
    assert!(rule.defaulted.contains("event_bus_name") && !rule.defaulted.contains("name"));
    assert_eq!((rule.scope, rule.alternative), (Scope::Region, Some("name_prefix")));
    for labelled in ["aws_route53_zone", "aws_api_gateway_rest_api", "aws_cognito_user_pool", "aws_ecs_task_definition"]
    {
        assert!(aws.unique(labelled).is_none(), "{labelled}");
    }
    assert!(aws.replaces("aws_iam_role").contains("name") && !aws.replaces("aws_iam_role").contains("description"));
}

#[test]
fn relations_name_their_block() {
    let machine = "azurerm_linux_virtual_machine";
    let in_disk = cloud(machine).together(machine).find(|together| together.block == "os_disk").unwrap();
    assert!(in_disk.relation == Relation::AtMostOne && in_disk.arguments.contains("disk_encryption_set_id"));
}

#[test]
fn iam_lists_hold_paths_and_prefixes() {
    assert_eq!(aws::managed_policy_path("AWSLambdaVPCAccessExecutionRole"), Some("/service-role/"));
    assert_eq!(aws::managed_policy_path("ReadOnlyAccess"), Some("/"));
    assert_eq!(aws::managed_policy_path("ReadOnly"), None);
    assert!(aws::is_service_prefix("S3") && !aws::is_service_prefix("event"));
    assert!(aws::service_prefixes().all(aws::is_service_prefix));
}
