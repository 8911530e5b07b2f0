//! Findings that depend on other files.

use iacfix_engine::{Memory, Scope, testing};

use super::{LAMBDA, NEW_FUNCTION, RULE, fix, self_invoking, verdict};
use crate::Cdk;

const HELPER: &str = "exports.allow = (disk, host) => { disk.grantAttachVolume(host, [host]); };\n";

fn stack(host_props: &str) -> String {
    format!(
        "const {{ Stack, aws_ec2: ec2, aws_iam: iam }} = require('aws-cdk-lib');
        const {{ allow }} = require('./shared');
        module.exports = class extends Stack {{
          constructor(scope, id) {{
            super(scope, id);
            allow(new ec2.Volume(this, 'Disk', {{}}), new ec2.Instance(this, 'Host', {{ {host_props} }}));
          }}
        }};"
    )
}

#[test]
fn the_caller_decides_what_a_helper_does() {
    let frozen = "role: iam.Role.fromRoleName(this, 'Role', 'a', { mutable: false })";
    for (props, expected) in [("", "fix"), ("resourceSignalTimeout: minutes", "flag"), (frozen, "leave")] {
        let barrel = ("shared/index.mjs", "export * from './helper.js';");
        assert_eq!(verdict(&[("shared/helper.js", HELPER), barrel, ("stack.js", &stack(props))]), expected);
    }
}

#[test]
fn naming_either_end_gives_the_whole_fix() {
    let clean = format!("{LAMBDA}{NEW_FUNCTION}");
    let files = Memory::from_iter([("shared.js", HELPER), ("stack.js", &stack("")), ("clean.ts", &clean)]);
    let whole = testing::fix(&Cdk::default(), RULE, &files).1;
    assert_ne!(whole, files);
    for (named, expected) in [("shared.js", &whole), ("stack.js", &whole), ("clean.ts", &files)] {
        let scope = Scope { files: [named.into()].into(), whole_project: false };
        assert_eq!(&testing::fix_scope(&Cdk::default(), RULE, &files, &scope).1, expected, "{named}");
    }
}

#[test]
fn helpers_in_two_files_give_one_scope_different_ids() {
    let helper = "import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
        export default (scope, flow) => { flow.grantRead(flow); };";
    let stack = "import a from './a'; import b from './b'; import { aws_stepfunctions as sfn } from 'aws-cdk-lib';
        const flow = new sfn.StateMachine(this, 'Flow', {}); a(this, flow); b(this, flow);";
    let (_, fixed) = fix(&[("a.ts", helper), ("b.ts", helper), ("stack.ts", stack)]);
    let all: String = fixed.0.into_values().collect();
    assert!(all.contains("}ReadPolicy`") && all.contains("}ReadPolicy2`"), "{all}");
}

#[test]
fn a_rewrite_uses_only_what_the_declared_type_shows() {
    let source = "export function wire(props: { host: ec2.Instance }) { allow(props.host, props.host); }
        function allow(who: TYPE, host: ec2.Instance) {
          const disk = new ec2.Volume(host, 'Disk', {});
          disk.grantAttachVolume(who, [host]);
        }";
    for (declared, expected) in [("ec2.Instance", "fix"), ("ec2.IInstance", "flag"), ("iam.IGrantable", "flag")] {
        assert_eq!(verdict(&[("a.ts", &source.replace("TYPE", declared))]), expected, "{declared}");
    }
}

#[test]
fn the_app_can_rule_a_cycle_out() {
    let stack = "import { Stack, aws_iam as iam, aws_lambda as lambda } from 'aws-cdk-lib';
        export class Jobs extends Stack {
          constructor(scope, id, props) {
            super(scope, id, props);
            const role = iam.Role.fromRoleArn(this, 'Role', `arn:${this.partition}:iam::111111111111:role/a`);
            const fn = new lambda.Function(this, 'Fn', { role });
            fn.grantInvoke(fn);
          }
        }";
    for (account, expected) in [("111111111111", "fix"), ("222222222222", "leave")] {
        let app =
            format!("import {{ Jobs }} from '../lib/jobs'; new Jobs(app, 'J', {{ env: {{ account: '{account}' }} }});");
        assert_eq!(verdict(&[("lib/jobs.ts", stack), ("bin/app.ts", &app)]), expected);
    }
}

#[test]
fn a_token_survives_a_function_from_a_package() {
    let stack = "import { aws_ec2 as ec2 } from 'aws-cdk-lib';
        import { quote } from 'some-package';
        const host = new ec2.Instance(this, 'Host', {});
        const disk = new ec2.Volume(this, 'Disk', {});
        disk.grantAttachVolume(host.role, [host]);";
    assert_eq!(verdict(&[("stack.ts", stack)]), "fix");
    assert_eq!(verdict(&[("stack.ts", &format!("{stack} host.addUserData(quote(host.instanceId));"))]), "flag");
}

#[test]
fn the_version_comes_from_the_lock_file_or_the_package() {
    let npm = |version| format!(r#"{{"packages": {{"node_modules/aws-cdk-lib": {{"version": "{version}"}}}}}}"#);
    let cases = [
        ("2.63.2", ("", String::new()), "flag"),
        ("2.64.0", ("", String::new()), "fix"),
        ("^2.50.0", ("", String::new()), "flag"),
        ("*", ("", String::new()), "fix"),
        ("^2.50.0", ("package-lock.json", npm("2.100.0")), "fix"),
        ("*", ("package-lock.json", npm("2.50.0")), "flag"),
        ("^2.50.0", ("yarn.lock", "aws-cdk-lib@^2.50.0:\n  version \"2.100.0\"\n".into()), "fix"),
        ("^2.50.0", ("yarn.lock", "\"aws-cdk-lib@npm:^2.50.0\":\n  version: 2.100.0\n".into()), "fix"),
        ("^2.50.0", ("pnpm-lock.yaml", "packages:\n  aws-cdk-lib@2.100.0:\n    engines: {}\n".into()), "fix"),
        ("^2.50.0", ("package-lock.json", "{".into()), "error"),
    ];
    for (range, (name, lock), expected) in cases {
        let package = format!(r#"{{"dependencies": {{"aws-cdk-lib": "{range}"}}}}"#);
        let files = [("app/lib/a.ts", &*self_invoking("")), ("app/package.json", &package), (name, &lock)];
        assert_eq!(verdict(&files), expected, "{range} {lock}");
    }
}

#[test]
fn the_feature_flag_covers_only_a_functions_own_method() {
    let settings = ("cdk.json", r#"{"context": {"@aws-cdk/aws-lambda:createNewPoliciesWithAddToRolePolicy": true}}"#);
    for (method, expected) in [("addToRolePolicy", "leave"), ("role.addToPrincipalPolicy", "fix")] {
        let source = format!("{NEW_FUNCTION}fn.{method}(new iam.PolicyStatement({{ resources: [fn.functionArn] }}));");
        assert_eq!(verdict(&[("lib/a.ts", &source), settings]), expected);
    }
}

#[test]
fn a_syntax_error_counts_only_where_the_rule_needs_the_code() {
    assert_eq!(verdict(&[("a.ts", &self_invoking("function unrelated() { new A(1 2); }"))]), "fix");
    assert_eq!(verdict(&[("a.ts", &self_invoking("function allow() { a.grantRead(1 2); }"))]), "error");
    assert_eq!(verdict(&[("a.js", "function oauth() { token.grantType(1 2); }")]), "leave");

    let uses = self_invoking("import { wire } from './b'; wire();");
    let (outcome, _) = fix(&[("a.ts", &uses), ("b.ts", "export function wire() {\n new A(1 2); }")]);
    assert_eq!((outcome.errors[0].path.as_str(), &*outcome.errors[0].message), ("b.ts", "syntax error on line 2"));
    assert_eq!(outcome.changes, []);
}

#[test]
fn imports_follow_the_aliases_of_tsconfig() {
    let base = "{ // Shared.\n \"compilerOptions\": { \"paths\": { \"@lib/*\": [\"app/lib/*\"], }, } }";
    let cases = [
        ("@lib/shared", r#"{"extends": "../base"}"#, "fix"),
        ("lib/shared", r#"{"compilerOptions": {"baseUrl": "."}}"#, "fix"),
        ("shared", r#"{"compilerOptions": {"baseUrl": "lib", "paths": {"shared": ["shared.js"]}}}"#, "fix"),
        ("@lib/shared", r#"{"extends": "./tsconfig.json"}"#, "leave"),
        ("@lib/shared", "{", "leave"),
    ];
    for (specifier, config, expected) in cases {
        let stack = stack("").replace("./shared", specifier);
        let files = [
            ("app/lib/shared.js", HELPER),
            ("app/bin/a.js", &stack),
            ("app/tsconfig.json", config),
            ("base.json", base),
        ];
        assert_eq!(verdict(&files), expected, "{config}");
    }
}

#[test]
fn the_feature_flag_can_come_from_the_context_file() {
    let flag = r#"{"@aws-cdk/aws-lambda:createNewPoliciesWithAddToRolePolicy": true}"#;
    let source =
        format!("{NEW_FUNCTION}fn.addToRolePolicy(new iam.PolicyStatement({{ resources: [fn.functionArn] }}));");
    for (context, expected) in [(flag, "leave"), ("{}", "fix")] {
        assert_eq!(verdict(&[("a.ts", &source), ("cdk.json", "{}"), ("cdk.context.json", context)]), expected);
    }
}

#[test]
fn an_instance_that_is_made_out_of_sight_is_known_by_its_declaration_or_its_use() {
    let cases = [
        ("declare const host: ec2.Instance;", "host", "fix"),
        ("", "host.role", "fix"),
        ("", "peer.role", "leave"),
        ("", "host", "leave"),
    ];
    for (declaration, grantee, expected) in cases {
        let source = format!(
            "{declaration} const disk = new ec2.Volume(this, 'Disk', {{}}); disk.grantAttachVolume({grantee}, [host]);"
        );
        assert_eq!(verdict(&[("a.ts", &source)]), expected, "{source}");
    }
    let declared = "declare const fn: lambda.Function;\nfn.grantInvoke(fn);";
    assert_eq!(verdict(&[("a.ts", declared)]), "fix");
}
