use crate::run;

fn resource(address: &str, body: &str) -> String {
    let (kind, name) = address.split_once('.').unwrap();
    format!("resource \"aws_{kind}\" \"{name}\" {{; {body}; }}\n")
}

#[test]
fn instance_security_group_ids() {
    let instance = |body, rest| run("instance-security-group-ids", &(resource("instance.i", body) + rest));
    instance(r#"security_groups = ["sg-1"] # old; vpc_security_group_ids = var.a"#, "")
        .writes(r#"coalesce(var.a, []), "sg-1", # old"#);
    instance("subnet_id = 1; security_groups = var.a", "").flags("can't be traced");
    instance("security_groups = var.a", "").is_silent();
    instance("subnet_id = 1; security_groups = var.a", r#"variable "a" { default = null }"#).is_silent();
    instance(r#"security_groups = ["sg-1"]; lifecycle { ignore_changes = [security_groups] }"#, "").is_silent();
}

#[test]
fn route_nat_gateway() {
    let table = r#"dynamic "route" {; for_each = aws_nat_gateway.n; content { gateway_id = route.value.id }; }"#;
    run("route-nat-gateway", &resource("route_table.t", table)).writes("nat_gateway_id = route.value.id");
    run("route-nat-gateway", &resource("route.r", r#"gateway_id = "tgw-1"; transit_gateway_id = null"#))
        .flags("sets `transit_gateway_id` to null");
    run("route-nat-gateway", &resource("route.r", r#"gateway_id = "eigw-1"; destination_cidr_block = 1"#))
        .flags("only IPv6");
    run("route-nat-gateway", &resource("route.r", "gateway_id = var.nat_gateway_id")).is_silent();
    run("route-nat-gateway", &resource("route_table.t", r#"route = [{ gateway_id = "nat-1" }]"#))
        .flags("needs every key");
    let both = r#"locals { all = { a = { kind = "nat", id = "nat-1" }, b = { kind = "igw", id = "igw-1" } } }"#;
    let filtered = r#"for_each = { for k, v in local.all : k => v if v.kind == "igw" }; gateway_id = each.value.id"#;
    run("route-nat-gateway", &(resource("route.r", filtered) + both)).is_silent();
}

#[test]
fn rds_availability_zones() {
    let zones =
        |list: &str| run("rds-availability-zones", &resource("rds_cluster.c", &format!("availability_zones = {list}")));
    for short in ["slice(var.a, 0, 2)", r#"flatten([["a"], "${var.region}b"])"#, r#"[for z in ["a", "b"] : z]"#] {
        zones(short).writes("ignore_changes = [availability_zones]");
    }
    for other in
        ["slice(var.a, 0, 3)", "flatten([var.a])", r#"concat(["a"], ["b", "c"])"#, "[]", r#"var.a ? ["a"] : var.b"#]
    {
        zones(other).is_silent();
    }
}

#[test]
fn timestamp_diff() {
    let locals =
        "--- locals.tf\nlocals {; now = timestamp(); tags = { \"Created On\" = local.now, Updated = local.now }; }";
    let tagged = |tags: &str| run("timestamp-diff", &(resource("vpc.v", &format!("tags = {tags}")) + locals));
    tagged(r#""${map("Created", local.now)}""#).writes(r#"[tags["Created"]]"#);
    tagged("merge(var.tags, local.tags)").writes(r#"ignore_changes = [tags["Created On"]]"#);
    tagged(r#"merge(local.tags, { "Created On" = 1 })"#).is_silent();
}

#[test]
fn autoscaled_count() {
    let target = |body: &str| {
        resource(
            "appautoscaling_target.t",
            &format!(r#"scalable_dimension = "dynamodb:table:ReadCapacityUnits"; {body}"#),
        )
    };
    let table = |meta: &str| {
        resource("dynamodb_table.d", &format!("{meta}; name = var.name; read_capacity = 1; write_capacity = 1"))
    };
    let scaled = |meta, body| run("autoscaled-count", &(table(meta) + &target(body)));
    scaled("", r#"resource_id = "table/${var.name}""#).writes("ignore_changes = [read_capacity]");
    scaled("", r#"resource_id = "table/${var.other}""#).is_silent();
    scaled("for_each = var.a", r#"for_each = aws_dynamodb_table.d; resource_id = "table/${each.value.name}""#)
        .writes("[read_capacity]");
    scaled("for_each = var.a", r#"resource_id = "table/${aws_dynamodb_table.d["hot"].name}""#)
        .flags("can't be conditional");

    let child = format!("--- m/main.tf\noutput \"name\" {{ value = aws_dynamodb_table.d.name }}\n{}", table(""));
    let root = target(r#"resource_id = "table/${module.a.name}""#) + "module \"a\" { source = \"./m\" }\n";
    run("autoscaled-count", &format!("{root}{child}")).writes("[read_capacity]");
    run("autoscaled-count", &format!("{root}module \"b\" {{ source = \"./m\" }}\n{child}")).flags("another caller");
}

#[test]
fn iam_exclusive_attachment() {
    let old = |body: &str, rest| {
        run(
            "iam-exclusive-attachment",
            &(resource("iam_policy_attachment.a", &format!("policy_arn = \"p\"; {body}")) + rest),
        )
    };
    old(r#"name = "a" # label; roles = ["one", "TwoB"]; users = ["u"]"#, "output \"o\" { depends_on = [aws_iam_policy_attachment.a] }")
        .writes("# label resource")
        .writes("[aws_iam_role_policy_attachment.a_one, aws_iam_role_policy_attachment.a_two_b, aws_iam_user_policy_attachment.a]");
    old("roles = var.roles", "").flags("aren't written out");
    old("roles = [var.on ? 1 : null]", "").flags("aren't written out");
    old(r#"roles = [1]; users = [""]"#, "").flags("aren't written out");
    old("roles = [1]", r#"resource "aws_iam_role_policy_attachment" "b" {; role = 1; policy_arn = "p"; }"#)
        .writes("removed")
        .lacks(r#"attachment" "a""#);
    old("roles = []", "").flags("lists nobody");
    old("roles = [1]", "output \"o\" { value = aws_iam_policy_attachment.a.id }").flags("`output.o` refers to it");
}

#[test]
fn iam_mixed_attachments() {
    let role = |body: &str| {
        let attachment = resource("iam_role_policy_attachment.r", r#"role = "r"; policy_arn = "arn:b""#);
        run("iam-mixed-attachments", &(resource("iam_role.r", &format!(r#"name = "r"; {body}"#)) + &attachment))
    };
    role("managed_policy_arns = [] # none by hand").writes(r#"name = "r" # none by hand }"#);
    role(r#"count = var.n; managed_policy_arns = ["arn:a"]"#)
        .writes(r#""r_2" { count = var.n role = aws_iam_role.r[count.index].name"#);
    role(r#"managed_policy_arns = concat(var.a, ["arn:b"])"#).is_silent();
    role("managed_policy_arns = null").is_silent();
}

#[test]
fn s3_acl_ownership() {
    let bucket = resource("s3_bucket.b", "for_each = var.a")
        + &resource("s3_bucket_acl.a", "for_each = aws_s3_bucket.b; bucket = each.value.id");
    let controls = |ownership: &str, rest: &str| {
        let body = format!(
            "for_each = var.a; bucket = aws_s3_bucket.b[each.key].id; {rest}; rule {{ object_ownership = \"{ownership}\" }}"
        );
        run("s3-acl-ownership", &(resource("s3_bucket_ownership_controls.c", &body) + &bucket))
    };
    controls("ObjectWriter", "").writes("depends_on = [aws_s3_bucket_ownership_controls.c]");
    controls("BucketOwnerEnforced", "").flags("switches ACLs off");
    controls("ObjectWriter", "depends_on = [aws_s3_bucket_acl.a]").flags("close a cycle");
    run("s3-acl-ownership", &resource("s3_bucket_acl.a", "bucket = var.existing")).is_silent();
}

#[test]
fn s3_notification_conflict() {
    let bucket = resource("s3_bucket.b", "for_each = var.a");
    let notification = |name: &str, body: &str| resource(&format!("s3_bucket_notification.{name}"), body);
    let check = |source: String| run("s3-notification-conflict", &(bucket.clone() + &source));
    let on = |name, key| notification(name, &format!("bucket = aws_s3_bucket.b[\"{key}\"].id"));
    check(on("x", "a") + &on("y", "a")).flags("configure one bucket");
    check(on("x", "a") + &on("y", "b")).is_silent();
    check(notification("x", "for_each = var.queues; bucket = var.b")).flags("share a bucket");
    check(notification("x", "for_each = aws_s3_bucket.b; bucket = each.value.id")).is_silent();

    let switched = |name| {
        notification(name, &format!("count = var.{name} ? 1 : 0; bucket = var.b"))
            + &format!("variable \"{name}\" {{ default = false }}\n")
    };
    let called = |arguments| {
        check(format!(
            "module \"m\" {{; source = \"./m\"; {arguments}; }}\n--- m/main.tf\nvariable \"b\" {{}}\n{}{}",
            switched("x"),
            switched("y")
        ))
    };
    called("x = true").is_silent();
    called("for_each = var.teams; x = true; b = \"shared\"").flags("instances of `module.m` share a bucket");
    called("for_each = var.teams; x = true; b = each.key").is_silent();
    called("x = true; y = var.maybe").flags("configure one bucket");
}

#[test]
fn ecs_listener_order_closes_no_cycle_with_two_fixes() {
    let side = |own: &str, other: &str| {
        resource(&format!("lb_target_group.{own}"), "")
            + &resource(
                &format!("ecs_service.{own}"),
                &format!("load_balancer {{ target_group_arn = aws_lb_target_group.{own}.arn }}"),
            )
            + &resource(
                &format!("lb_listener.{own}"),
                &format!(
                    "port = aws_ecs_service.{other}.id; action {{ target_group_arn = aws_lb_target_group.{own}.arn }}"
                ),
            )
    };
    run("ecs-listener-order", &(side("a", "b") + &side("b", "a")))
        .writes("depends_on = [aws_lb_listener.a]")
        .lacks("[aws_lb_listener.b]")
        .says("close a cycle");
}

#[test]
fn certificate_in_use() {
    let validated = resource("acm_certificate.c", "")
        + &resource("acm_certificate_validation.v", "certificate_arn = aws_acm_certificate.c.arn");
    let held = |holder: String| run("certificate-in-use", &(holder + &validated));
    held(resource(
        "api_gateway_domain_name.d",
        "regional_certificate_arn = aws_acm_certificate_validation.v.certificate_arn",
    ))
    .writes("create_before_destroy");
    held(resource("ssm_parameter.p", "value = aws_acm_certificate.c.arn")).is_silent();
}

#[test]
fn replace_in_use() {
    let used = |kind: &str, name: &str, rest: &str| {
        let user = resource("thing.t", &format!("{kind}_id = aws_{kind}.r.id"));
        run("replace-in-use", &(resource(&format!("{kind}.r"), &format!("name = {name}")) + &user + rest))
    };
    used("security_group", r#""${var.a}-web""#, "").writes(r#"name_prefix = "${var.a}-web-""#);
    used("security_group", "var.a", r#"variable "a" { default = null }"#).writes("create_before_destroy");
    used("lb_target_group", "var.a", "").writes("name_prefix = substr(var.a, 0, 6)");
    used("db_parameter_group", r#""pg16.3""#, "").writes(r#"name_prefix = "pg16-3-""#);
    used("security_group", r#""web-${random_id.r.hex}""#, "").is_silent();
    used("security_group", r#""web""#, "--- other/main.tf\ndata \"aws_security_group\" \"d\" { name = \"web\" }")
        .flags("text of its name");
}

#[test]
fn lambda_source_hash() {
    let function = |filename: &str, rest| {
        run("lambda-source-hash", &(resource("lambda_function.f", &format!("filename = {filename}")) + rest))
    };
    function(r#""f.zip""#, "data \"archive_file\" \"z\" { output_path = \"f.zip\" }")
        .writes("= data.archive_file.z.output_base64sha256");
    function("data.archive_file.z[each.key].output_path", "")
        .writes("= data.archive_file.z[each.key].output_base64sha256");
    function("local.zip", "locals { zip = \"${path.module}/out/f.zip\" }\n--- out/f.zip\n")
        .writes("filebase64sha256(local.zip)");
    function("one(data.archive_file.z[*].output_path)", "").writes("= one(data.archive_file.z[*].output_base64sha256)");
    function("var.zip", "").flags("may not exist");
}

#[test]
fn asg_latest_version() {
    let specification = r#"launch_template_specification {; launch_template_id = local.id; version = "$Latest"; }"#;
    let group = resource(
        "autoscaling_group.g",
        &format!("instance_refresh {{}}; mixed_instances_policy {{; launch_template {{; {specification}; }}; }}"),
    );
    let source = group + &resource("launch_template.t", "count = 1") + "locals { id = aws_launch_template.t[0].id }";
    run("asg-latest-version", &source).writes("version = aws_launch_template.t[0].latest_version");
}

#[test]
fn two_switches_of_a_library_conflict_only_where_a_caller_sets_both() {
    let library = r#"--- modules/m/main.tf
        variable "inline" {; default = []; }
        variable "members" {; default = []; }
        resource "google_bigquery_dataset" "d" {; dataset_id = "d"
        dynamic "access" {; for_each = var.inline; content {; role = access.value; }; }; }
        resource "google_bigquery_dataset_iam_member" "m" {; for_each = toset(var.members)
        dataset_id = google_bigquery_dataset.d.dataset_id; member = each.key; }"#;
    let called = |arguments: &str| format!("module \"m\" {{; source = \"./modules/m\"; {arguments}; }}\n{library}");
    run("mixed-ownership", &format!("\n{library}")).is_silent();
    run("mixed-ownership", &called(r#"members = ["a"]"#)).is_silent();
    run("mixed-ownership", &called(r#"members = ["a"]; inline = ["READER"]"#)).flags("undo each other");
    let looked_up = library.replace("var.inline", "data.a_b.c.roles").replace("var.members", "data.a_b.c.members");
    run("mixed-ownership", &format!("\n{looked_up}")).flags("undo each other");
}

#[test]
fn a_quoted_reference_is_not_cleaned_into_a_name() {
    let source = r#"locals {; stem = "shop"; name = "local.stem"; }; resource "aws_lb" "web" {; name = local.name; }"#;
    run("invalid-name", source).flags("never evaluated");
    run("invalid-name", r#"resource "aws_lb" "web" {; name = "local.web"; }"#).writes("local-web");
}

#[test]
fn a_broken_interpolation_that_is_the_whole_string_loses_its_quotes() {
    let group = |id: &str| format!(r#"variable "vpc" {{}}; resource "aws_security_group" "g" {{; vpc_id = "{id}"; }}"#);
    for slip in ["$var.vpc}", "{var.vpc}", "$(var.vpc)"] {
        run("quoted-reference", &group(slip)).writes("vpc_id = var.vpc }");
    }
    run("quoted-reference", &group("vpc-{var.vpc}")).writes(r#"vpc_id = "vpc-${var.vpc}""#);
}

#[test]
fn a_cleaned_string_that_is_one_interpolation_loses_its_quotes_unless_the_block_has_such() {
    let policy = |actions: &str| {
        format!(
            r#"variable "a" {{}}; resource "aws_iam_policy" "p" {{; policy = data.aws_iam_policy_document.d.json; }}
            data "aws_iam_policy_document" "d" {{; statement {{; sid = "_${{var.a}}-"; actions = {actions}; resources = ["*"]; }}; }}"#
        )
    };
    run("invalid-policy", &policy("var.a")).writes("sid = var.a actions");
    run("invalid-policy", &policy(r#""${var.a}""#)).writes(r#"sid = "${var.a}" actions"#);
}
