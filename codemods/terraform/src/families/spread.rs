//! Where `create_before_destroy` does harm. Terraform spreads it to everything that a resource depends on, and a
//! resource that can't exist twice can then never be replaced.

use crate::model::{Block, Identity, Section};

/// The types whose unique name is in an argument other than `name`.
const OWNERS: [(&str, &[&str]); 11] = [
    ("bucket", &["aws_s3_bucket"]),
    ("function_name", &["aws_lambda_function"]),
    ("identifier", &["aws_db_instance", "aws_rds_cluster_instance", "aws_docdb_cluster_instance"]),
    ("cluster_identifier", &["aws_rds_cluster", "aws_docdb_cluster", "aws_neptune_cluster", "aws_redshift_cluster"]),
    ("cluster_id", &["aws_elasticache_cluster"]),
    ("replication_group_id", &["aws_elasticache_replication_group"]),
    ("creation_token", &["aws_efs_file_system"]),
    ("alarm_name", &["aws_cloudwatch_metric_alarm"]),
    ("key_name", &["aws_key_pair"]),
    (
        "domain_name",
        &[
            "aws_api_gateway_domain_name",
            "aws_apigatewayv2_domain_name",
            "aws_opensearch_domain",
            "aws_elasticsearch_domain",
        ],
    ),
    ("replication_instance_id", &["aws_dms_replication_instance"]),
];

/// Types whose `name` is only a label.
const LABELLED: [&str; 8] = [
    "aws_route53_zone",
    "aws_ec2_managed_prefix_list",
    "aws_api_gateway_rest_api",
    "aws_apigatewayv2_api",
    "aws_appsync_graphql_api",
    "aws_cognito_user_pool",
    "aws_cognito_user_pool_client",
    "aws_emr_cluster",
];

const BY_CIDR: [&str; 2] = ["aws_subnet", "aws_vpc_ipv4_cidr_block_association"];

/// A dependency that `create_before_destroy` would spread to, and that can't exist twice.
pub struct Spread<'p> {
    pub to: Block<'p>,
    /// `CIDR`, or the argument that holds the name.
    pub unique: &'static str,
}

impl Spread<'_> {
    /// The reason for a flag.
    pub fn reason(&self) -> String {
        let Self { to, unique } = self;
        format!(
            "`create_before_destroy` would spread to {to}, which could then not be replaced under the same {unique}"
        )
    }
}

/// The nearest such dependency. What a remote module is given is taken to be safe, since its contents are out of sight.
pub fn harmful_spread(resource: Block) -> Option<Spread> {
    spread_among(resource.dependencies_until(|site| site.section() == Section::Module), resource)
}

/// What a new edge from `resource` to `target` would spread it to, if `resource` has it or inherits it.
pub fn spread_by_edge<'p>(resource: Block<'p>, target: Block<'p>) -> Option<Spread<'p>> {
    let all = resource.module().family().iter().flat_map(|module| module.sites(Section::Resource));
    let index = resource.module().root().index("create_before_destroy", || {
        let setters = all.filter(|site| site.holds("create_before_destroy")).filter_map(|site| site.block());
        let setters = Vec::from_iter(setters.filter(|block| block.creates_before_destroy()));
        let inheritors = Block::dependencies_of(&setters, |_| false).into_iter().chain(setters);
        inheritors.map(|block| (Identity::of(block.address()), block)).collect()
    });
    let has_it =
        |block: Block| index.get(&Identity::of(block.address())).is_some_and(|all| all.iter().any(|it| it.is(block)));
    let reached = has_it(resource).then(|| target.dependencies_until(|site| site.section() == Section::Module))?;
    spread_among([target].into_iter().chain(reached).filter(|&block| !has_it(block)).collect(), resource)
}

/// Why a resource must not be given `create_before_destroy`.
pub fn create_before_destroy_obstacle(resource: Block) -> Option<String> {
    match resource.lifecycle("create_before_destroy") {
        Some(_) if resource.creates_before_destroy() => None,
        Some(_) => Some("`create_before_destroy` is switched off, perhaps on purpose".to_owned()),
        None => harmful_spread(resource).map(|spread| spread.reason()),
    }
}

fn spread_among<'p>(dependencies: Vec<Block<'p>>, resource: Block<'p>) -> Option<Spread<'p>> {
    let dependencies = dependencies.into_iter();
    let unprepared =
        dependencies.filter(|block| block.site.section() == Section::Resource && !block.creates_before_destroy());
    unprepared.filter(|block| !block.is(resource)).find_map(|to| Some(Spread { to, unique: unique_argument(to)? }))
}

fn unique_argument(resource: Block) -> Option<&'static str> {
    let kind = resource.type_name();
    if BY_CIDR.contains(&kind) {
        return Some("CIDR");
    }
    let owned = OWNERS.iter().find(|(_, kinds)| kinds.contains(&kind)).map(|(argument, _)| *argument);
    let named = (resource.site.facts().cloud.is_some() && !LABELLED.contains(&kind)).then_some("name");
    owned.or(named).filter(|argument| resource.value(argument).is_some())
}
