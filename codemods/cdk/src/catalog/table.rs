//! The table of construct classes. A class that is not here refers to nothing, so it is never on a cycle.
//!
//! Each row has a cyclic and an acyclic example in `codemods/cdk/examples.txt`, which `cargo xtask prove` synthesizes.

use super::Member::*;
use super::{Class, Grantee, Member, Nature, OwnGrant, Repair, RoleUse};

const SWAP: Repair = Repair::Swap { since: 64 };
/// For grants that look at the grantee's principal, which a `Policy` long refused to give.
const LATE_SWAP: Repair = Repair::Swap { since: 222 };
const INVOKE: Repair =
    Repair::SpellOut { action: "lambda:InvokeFunction", resources: "resourceArnsForGrantInvoke", since: 64 };
const MOVE: Repair = Repair::Move { has_result: false, flag: None };
const MOVE_WITH_RESULT: Repair = Repair::Move { has_result: true, flag: None };
const MOVE_FROM_FUNCTION: Repair =
    Repair::Move { has_result: false, flag: Some("@aws-cdk/aws-lambda:createNewPoliciesWithAddToRolePolicy") };
const WRITE_OUT: Repair = Repair::ByHand(
    "A grant like this can also write to a resource's policy, which can't name an `iam.Policy`. Write its \
     statements in a standalone `iam.Policy`, and attach that to the role.",
);
const INITIAL_POLICY: Repair = Repair::ByHand(
    "Take the statement out of `initialPolicy`, and pass it to the role's `attachInlinePolicy` in a standalone \
     `iam.Policy`.",
);
const OWN_ROLE: Repair = Repair::Closed("Leave the role out, so that CDK creates one, or pass a role of its own.");
const SHARED_ROLE: Repair = Repair::Closed("Give the state machine a role that what it starts does not use.");

pub(super) const EVERY_CONSTRUCT: &[(&str, Member)] = &[
    ("node", View("node")),
    ("stack", Stack),
    ("grantPrincipal", Principal),
    ("onEvent onStateChange onCommit onImageScanCompleted onCloudTrail* onBuild*", Makes("rule")),
    ("formatArn splitArn toJsonString toYamlString", Formats),
];

const FUNCTION_MEMBERS: &[(&str, Member)] = &[
    ("functionArn functionName resourceArnsForGrantInvoke edgeArn version", Attribute),
    ("role", Role),
    ("addToRolePolicy", AddStatement(MOVE_FROM_FUNCTION)),
    ("grantInvoke", Grant(INVOKE)),
    ("grantInvokeUrl grantInvokeLatestVersion grantInvokeVersion", Grant(LATE_SWAP)),
    ("addEnvironment", Refers),
    ("addAlias currentVersion latestVersion", Part("alias or version")),
    ("addFunctionUrl", Part("function URL")),
    ("logGroup", Given(&Part("log group"))),
    ("metric*", Part("metric")),
];

const FUNCTION: Class = resource(
    "function",
    "aws-lambda.Function aws-lambda.IFunction aws-lambda.DockerImageFunction aws-lambda.SingletonFunction
     aws-lambda-nodejs.NodejsFunction aws-lambda-python.PythonFunction aws-lambda-go.GoFunction",
)
.waits_for("role", "role!")
.callable()
.refers_to("environment description functionName logGroup deadLetterQueue deadLetterTopic")
.grants(Grantee::Itself, "initialPolicy", INITIAL_POLICY)
.members(FUNCTION_MEMBERS);

/// Any other construct.
pub static PLAIN: Class = row(Nature::Step, "construct", "constructs.Construct constructs.IConstruct");

pub static ROLE: Class =
    row(Nature::Role, "role", "aws-iam.Role aws-iam.IRole").refers_to("inlinePolicies").members(&[
        ("addToPolicy addToPrincipalPolicy", AddStatement(MOVE_WITH_RESULT)),
        ("withoutPolicyUpdates", ImmutableRole),
    ]);

/// Also what a grant returns.
pub static STATEMENT: Class = value("statement", "aws-iam.PolicyStatement aws-iam.PolicyDocument")
    .members(&[("addResources addNotResources addCondition* addStatements", Refers), ("applyBefore", ApplyBefore)]);

pub static CLASSES: &[&Class] = &[
    &PLAIN,
    &ROLE,
    &STATEMENT,
    &row(Nature::Stack, "stack", "core.Stack core.NestedStack"),
    &value("grant", "aws-iam.Grant").grants(Grantee::Argument("grantee"), "resourceArns conditions", WRITE_OUT),
    &value("node", "").members(&[
        ("id", Id),
        ("addDependency", AddDependency),
        ("defaultChild", View("CloudFormation resource")),
    ]),
    &value("tags", "").members(&[("add", Refers)]),
    &value("text", "core.Fn core.Arn core.Token core.SecretValue").members(&[("*", Attribute)]),
    &resource("CloudFormation resource", "Cfn*").refers_to("*").runs("serviceToken properties.ServiceToken").members(
        &[("ref attr* getAtt", Attribute), ("addOverride addPropertyOverride addDependency addDependsOn", Refers)],
    ),
    //
    // EC2
    &resource("instance", "aws-ec2.Instance aws-ec2.IInstance aws-ec2.BastionHostLinux")
        .waits_for("instanceProfile role", "role")
        .refers_to("userData availabilityZone instanceName")
        .signals_with("init resourceSignalTimeout")
        .members(&[
            ("instanceId instanceAvailabilityZone instancePrivate* instancePublic*", Attribute),
            ("role", Role),
            ("addToRolePolicy", AddStatement(MOVE)),
            ("addUserData addOverride addPropertyOverride", Refers),
            ("userData", Given(&View("user data"))),
            // A bastion host's `Instance`, or an instance's `CfnInstance`.
            ("instance", View("instance")),
            ("ref attr*", Attribute),
            ("applyCloudFormationInit", Signals),
        ]),
    &value("user data", "aws-ec2.UserData aws-ec2.MultipartUserData")
        .members(&[("addSignalOnExitCommand", Signals), ("add*", Refers)]),
    &resource("instance profile", "aws-iam.InstanceProfile").has_role("role", "role!").members(&[("role", Role)]),
    &resource("volume", "aws-ec2.Volume aws-ec2.IVolume").refers_to("availabilityZone volumeId volumeName").members(&[
        ("volumeId", Attribute),
        ("availabilityZone", Given(&Unknown)),
        ("grantAttachVolume grantDetachVolume", GrantWithList(SWAP, "instance")),
        ("grantAttachVolumeByResourceTag grantDetachVolumeByResourceTag", Grant(SWAP)),
    ]),
    &resource("launch template", "aws-ec2.LaunchTemplate")
        .waits_for("role instanceProfile", "role!")
        .creates_no_role()
        .refers_to("userData")
        .members(&[
            ("launchTemplateId versionNumber latestVersionNumber defaultVersionNumber", Attribute),
            ("role", Role),
            ("userData", Given(&View("user data"))),
        ]),
    &resource("Auto Scaling group", "aws-autoscaling.AutoScalingGroup aws-autoscaling.IAutoScalingGroup")
        .waits_for("role launchTemplate mixedInstancesPolicy.launchTemplate", "role")
        .refers_to("userData launchTemplate mixedInstancesPolicy.launchTemplate")
        .signals_with("init signals")
        .members(&[
            ("autoScalingGroupArn autoScalingGroupName", Attribute),
            ("role", Role),
            ("addToRolePolicy", AddStatement(MOVE)),
            ("addUserData", Refers),
            ("userData", Given(&View("user data"))),
            ("applyCloudFormationInit", Signals),
        ]),
    //
    // Lambda
    &FUNCTION,
    &Class { noun: "trigger function", names: "triggers.TriggerFunction", signals_with: "*", ..FUNCTION },
    &resource("alias or version", "aws-lambda.Alias aws-lambda.IAlias aws-lambda.Version aws-lambda.IVersion")
        .has_role("version lambda", "role!")
        .refers_to("version lambda")
        .members(FUNCTION_MEMBERS),
    &resource("function URL", "aws-lambda.FunctionUrl")
        .refers_to("function")
        .members(&[("url functionArn", Attribute), ("grantInvokeUrl", Grant(LATE_SWAP))]),
    &resource("deploy-time call", "triggers.Trigger custom-resources.Provider core.CustomResource")
        .runs("handler onEventHandler isCompleteHandler serviceToken"),
    &resource("SDK call", "custom-resources.AwsCustomResource").runs("onCreate onUpdate"),
    //
    // What is named after another resource, or holds its address
    &resource("log group", "aws-logs.LogGroup aws-logs.ILogGroup")
        .refers_to("logGroupName")
        .members(&[("logGroupArn logGroupName", Attribute), ("grant grantRead grantWrite", Grant(SWAP))]),
    &resource("parameter", "aws-ssm.StringParameter")
        .refers_to("stringValue parameterName")
        .members(&[("parameterArn parameterName stringValue", Attribute), ("grantRead grantWrite", Grant(SWAP))]),
    &resource("queue, topic or secret", "aws-sqs.Queue aws-sns.Topic aws-secretsmanager.Secret")
        .refers_to("queueName topicName secretName secretStringValue secretObjectValue")
        .members(&[
            ("queueArn queueName queueUrl topicArn topicName secretArn", Attribute),
            ("grantSendMessages grantConsumeMessages grantPublish grantRead grantWrite", Grant(WRITE_OUT)),
        ]),
    &value("metric", "").refers_to("").members(&[("createAlarm", Part("alarm"))]),
    &resource("alarm", "aws-cloudwatch.Alarm").refers_to("metric").members(&[("alarmArn alarmName", Attribute)]),
    //
    // Cognito
    &resource("user pool", "aws-cognito.UserPool aws-cognito.IUserPool").refers_to("lambdaTriggers").members(&[
        ("userPoolArn userPoolId userPoolProviderName userPoolProviderUrl", Attribute),
        ("addTrigger", Refers),
        ("addClient", Part("user pool client")),
        ("grant", Grant(SWAP)),
    ]),
    &resource("user pool client", "aws-cognito.UserPoolClient")
        .refers_to("userPool")
        .members(&[("userPoolClientId", Attribute)]),
    //
    // Step Functions
    &resource("state machine", "aws-stepfunctions.StateMachine aws-stepfunctions.IStateMachine")
        .waits_for("role", "role")
        .callable()
        .refers_to("definition definitionBody definitionSubstitutions")
        .members(&[
            ("stateMachineArn stateMachineName stateMachineRevisionId", Attribute),
            ("role", Role),
            ("addToRolePolicy", AddStatement(MOVE)),
            ("grants", View("state machine's grants")),
            ("grant grantStart* grantRead grantTaskResponse grantExecution grantRedriveExecution", Grant(SWAP)),
        ]),
    &value("state machine's grants", "").members(&[("*", Grant(SWAP))]),
    &value(
        "definition",
        "aws-stepfunctions.DefinitionBody aws-stepfunctions.ChainDefinitionBody aws-stepfunctions.Chain
         aws-stepfunctions.TaskInput aws-stepfunctions.JsonPath",
    )
    .members(STATE_MEMBERS),
    &step(
        "task that starts something",
        "aws-stepfunctions-tasks.LambdaInvoke aws-stepfunctions-tasks.StepFunctionsStartExecution",
    )
    .grants(Grantee::Users, "lambdaFunction stateMachine", SHARED_ROLE)
    .members(STATE_MEMBERS),
    &step(
        "state",
        "aws-stepfunctions.Pass aws-stepfunctions.Wait aws-stepfunctions.Choice aws-stepfunctions.Parallel
         aws-stepfunctions.Map aws-stepfunctions.DistributedMap aws-stepfunctions.CustomState
         aws-stepfunctions-tasks.*",
    )
    .members(STATE_MEMBERS),
    //
    // EventBridge
    &resource("rule", "aws-events.Rule")
        .refers_to("targets target eventPattern")
        .members(&[("ruleArn ruleName", Attribute), ("addTarget addEventPattern", Refers)]),
    &value("function target", "aws-events-targets.LambdaFunction").refers_to("0"),
    &value("target with a role", "aws-events-targets.SfnStateMachine aws-events-targets.CodePipeline").grants(
        Grantee::Argument("role eventRole"),
        "0",
        OWN_ROLE,
    ),
    &resource("schedule", "aws-scheduler.Schedule")
        .refers_to("target")
        .members(&[("scheduleArn scheduleName", Attribute)]),
    &value("schedule target", "aws-scheduler-targets.LambdaInvoke aws-scheduler-targets.StepFunctionsStartExecution")
        .grants(Grantee::Argument("role"), "0", OWN_ROLE),
    //
    // API Gateway. The API itself depends on none of its methods, but its stage depends on them all.
    &resource("REST API", "aws-apigateway.RestApi aws-apigateway.LambdaRestApi").members(&[
        ("root", Part("stage")),
        ("url urlForPath deploymentStage", Through("root")),
        ("arnForExecuteApi", Formats),
    ]),
    &Class { switch: "deploy", ..resource("stage", "") }.refers_to("handler defaultIntegration").members(&[
        ("url urlForPath stageName stageArn", Attribute),
        ("deploymentStage addResource addProxy resourceForPath getResource", View("stage")),
        ("addMethod anyMethod", View("REST method")),
    ]),
    &resource("REST method", "aws-apigateway.Method")
        .refers_to("1 integration authorizer options.authorizer")
        .members(&[("methodArn", Attribute), ("grantExecute", Grant(SWAP))]),
    &resource("authorizer", "aws-apigateway.TokenAuthorizer aws-apigateway.RequestAuthorizer").refers_to("handler"),
    &value("integration", "aws-apigateway.LambdaIntegration").refers_to("0"),
    //
    // AppSync
    &resource("GraphQL API", "aws-appsync.GraphqlApi").refers_to("authorizationConfig").members(&[
        ("arn apiId graphqlUrl graphQLEndpointArn", Attribute),
        ("grant grantMutation grantQuery grantSubscription", Grant(SWAP)),
    ]),
    &resource("data source", "aws-appsync.LambdaDataSource").grants(
        Grantee::Argument("serviceRole"),
        "lambdaFunction",
        OWN_ROLE,
    ),
    //
    // ECS
    &resource("cluster", "aws-ecs.Cluster").members(&[("addCapacity", Makes("Auto Scaling group"))]),
    &resource("task definition", "aws-ecs.TaskDefinition aws-ecs.FargateTaskDefinition aws-ecs.Ec2TaskDefinition")
        .has_role("taskRole", "taskRole")
        .members(&[
            ("taskDefinitionArn", Attribute),
            ("taskRole", Role),
            ("addToTaskRolePolicy", AddStatement(MOVE)),
            ("addContainer defaultContainer", View("container")),
        ]),
    &value("container", "").refers_to("environment command").members(&[("addEnvironment", Refers)]),
    &resource("service", "aws-ecs.FargateService aws-ecs.Ec2Service aws-ecs.BaseService")
        .waits_for("taskDefinition", "")
        .refers_to("taskDefinition")
        .members(&[("serviceArn serviceName", Attribute), ("taskDefinition", Given(&Needs("task definition")))]),
    &resource(
        "service pattern",
        "aws-ecs-patterns.ApplicationLoadBalanced* aws-ecs-patterns.NetworkLoadBalanced*
         aws-ecs-patterns.QueueProcessing*",
    )
    .waits_for("taskDefinition taskImageOptions.taskRole", "")
    .refers_to("taskDefinition")
    .members(&[("service", View("service")), ("taskDefinition", Given(&Needs("task definition")))]),
    //
    // CodePipeline
    &resource("pipeline", "aws-codepipeline.Pipeline").waits_for("role", "role").refers_to("stages").members(&[
        ("pipelineArn pipelineName pipelineVersion", Attribute),
        ("role", Role),
        ("addToRolePolicy", AddStatement(MOVE)),
        ("addStage", View("pipeline stage")),
    ]),
    &value("pipeline stage", "").refers_to("actions").members(&[("addAction", Refers)]),
    &value("action", "aws-codepipeline-actions.LambdaInvokeAction aws-codepipeline-actions.StepFunctionInvokeAction")
        .refers_to("lambda stateMachine"),
];

const STATE_MEMBERS: &[(&str, Member)] =
    &[("next when otherwise afterwards branch iterator itemProcessor addCatch addRetry toSingleState", Refers)];

const fn resource(noun: &'static str, names: &'static str) -> Class {
    row(Nature::Resource, noun, names)
}

const fn step(noun: &'static str, names: &'static str) -> Class {
    row(Nature::Step, noun, names).refers_to("*")
}

const fn value(noun: &'static str, names: &'static str) -> Class {
    row(Nature::Value, noun, names).refers_to("*")
}

const fn row(nature: Nature, noun: &'static str, names: &'static str) -> Class {
    let (role, own_grant) = (None, None);
    Class {
        noun,
        names,
        nature,
        role,
        refers_to: "",
        runs: "",
        signals_with: "",
        is_callable: false,
        switch: "",
        own_grant,
        members: &[],
    }
}

impl Class {
    const fn waits_for(self, from: &'static str, member: &'static str) -> Self {
        Self { role: Some(RoleUse { from, creates_one: true, waits: true, member }), ..self }
    }

    const fn has_role(self, from: &'static str, member: &'static str) -> Self {
        Self { role: Some(RoleUse { from, creates_one: true, waits: false, member }), ..self }
    }

    const fn creates_no_role(self) -> Self {
        Self { role: Some(RoleUse { creates_one: false, ..self.role.expect("a role comes first") }), ..self }
    }

    const fn callable(self) -> Self {
        Self { is_callable: true, ..self }
    }

    const fn refers_to(self, refers_to: &'static str) -> Self {
        Self { refers_to, ..self }
    }

    const fn runs(self, runs: &'static str) -> Self {
        Self { runs, ..self }
    }

    const fn signals_with(self, signals_with: &'static str) -> Self {
        Self { signals_with, ..self }
    }

    const fn grants(self, to: Grantee, on: &'static str, repair: Repair) -> Self {
        Self { own_grant: Some(OwnGrant { to, on, repair }), ..self }
    }

    const fn members(self, members: &'static [(&'static str, Member)]) -> Self {
        Self { members, ..self }
    }
}
