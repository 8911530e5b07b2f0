"""Checks that EMR's security groups can be destroyed after a fix, and not before it.

Deploys the groups that the clusters name to a private moto, and adds the rules by which EMR makes them refer to each
other. moto's EMR adds none, so the clusters themselves are not deployed. Then destroys BEFORE and AFTER side by side.
"""

import json
import re
import urllib.parse
import urllib.request
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from lab import Json, OracleError, Pair, Root, blame, moto, run_oracle, tofu_env, unkeyed
from security_groups import survey

GROUP = re.compile(r'^resource\s+"?aws_security_group"?\s+"?([\w-]+)', re.MULTILINE)
# moto reads the service and region from the signature, and checks nothing else.
AUTHORIZATION = "AWS4-HMAC-SHA256 Credential=test/20200101/us-east-1/ec2/aws4_request, SignedHeaders=host, Signature=0"


def judge(pairs: list[Pair], scratch: Path) -> Iterator[Json]:
    slots = {f"slot_{side}{i}": folder for i, pair in enumerate(pairs) for side, folder in zip("ba", pair, strict=True)}
    with moto() as endpoint:
        facts = survey(scratch, endpoint, list(slots.values()))
        knots = {slot: [f"module.{slot}.{group}" for group in facts[path].emr_groups] for slot, path in slots.items()}
        targets = [f"-target={group}" for groups in knots.values() for group in groups]
        root = Root(scratch / "apply", tofu_env(scratch, endpoint))
        root.load(slots)
        shorten_delete_timeouts(root.path)
        if errors := blame(root.run("apply", "-auto-approve", *targets)):
            raise OracleError(f"tofu apply: {errors}")
        ids = {slot: deployed_ids(root, groups) for slot, groups in knots.items()}
        for group, peer in (pair for knot in ids.values() for pair in permutations(knot, 2)):
            admit(endpoint, group, peer)
        errors = blame(root.run("destroy", "-auto-approve", "-parallelism=100", *targets))
    for i in range(len(pairs)):
        before, after = errors.get(f"slot_b{i}"), errors.get(f"slot_a{i}")
        # A lone group forms no knot, so it has nothing to fail on.
        groups = len(ids[f"slot_b{i}"])
        ok = groups > 0 and (groups == 1 or "delet" in (before or "")) and not after
        yield {"ok": ok, "groups": groups, "error_before": before, "error_after": after}


def shorten_delete_timeouts(root: Path) -> None:
    """The provider then retries a blocked delete for its minimum of 90 seconds, not for 15 minutes."""
    for folder in {path.parent for path in root.rglob("*.tf")}:
        names = {name for path in folder.glob("*.tf") for name in GROUP.findall(path.read_text())}
        if groups := {name: {"timeouts": {"delete": "1s"}} for name in names}:
            (folder / "oracle_override.tf.json").write_text(json.dumps({"resource": {"aws_security_group": groups}}))


def deployed_ids(root: Root, addresses: list[str]) -> list[str]:
    return [
        instance["attributes"]["id"]
        for resource in json.loads((root.path / "terraform.tfstate").read_text())["resources"]
        if unkeyed(f"{resource['module']}.{resource['type']}.{resource['name']}") in addresses
        for instance in resource["instances"]
    ]


def admit(endpoint: str, group: str, peer: str) -> None:
    form = {
        "Action": "AuthorizeSecurityGroupIngress",
        "Version": "2016-11-15",
        "GroupId": group,
        "IpPermissions.1.IpProtocol": "tcp",
        "IpPermissions.1.FromPort": "0",
        "IpPermissions.1.ToPort": "65535",
        "IpPermissions.1.Groups.1.GroupId": peer,
    }
    request = urllib.request.Request(endpoint, urllib.parse.urlencode(form).encode(), {"Authorization": AUTHORIZATION})
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60).close()


if __name__ == "__main__":
    run_oracle(judge)
