"""Checks that a rewrite of security groups keeps the same permissions.

Plans with the real provider's schema and validation but mocked ids (`tofu test`), because a plain plan hides which
group an unknown id refers to. Instances of one count or for_each group share a mocked id, and are named `ADDRESS[*]`.

"ok" means that AFTER is valid and has the same permissions (unchecked if BEFORE is invalid). It does not mean that a
fix was made: "duplicates" and "revoke" describe AFTER for that.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lab import Json, Pair, Root, blame, moto, run_oracle, split_address, tofu_env, unkeyed

# group, direction, protocol, from, to, source, description
Atom = tuple[str, str, str, int, int, str, str]

GROUPS = {"aws_security_group", "aws_default_security_group"}
VPC_RULES = {"aws_vpc_security_group_ingress_rule": "ingress", "aws_vpc_security_group_egress_rule": "egress"}
SG_TYPES = GROUPS | set(VPC_RULES) | {"aws_security_group_rule"}
REFERABLE = GROUPS | {"aws_ec2_managed_prefix_list"}
PROTOCOLS = {"all": "-1", "1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}
SOURCE_LISTS = ("cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids", "security_groups")
SOURCE_SCALARS = (
    "source_security_group_id",
    "referenced_security_group_id",
    "cidr_ipv4",
    "cidr_ipv6",
    "prefix_list_id",
)
EMR_MANAGED = ("emr_managed_master_security_group", "emr_managed_slave_security_group", "service_access_security_group")
# Mocked values are random strings, so any that feed a CIDR need a default here.
MOCK_TEST = """mock_provider "aws" {
  mock_resource "aws_eip" {
    defaults = { public_ip = "203.0.113.250" }
  }
}
run "all" {
  command = plan
}
"""


@dataclass
class Facts:
    """What one module asks for."""

    error: str | None = None
    atoms: set[Atom] = field(default_factory=set)
    duplicate_keys: list[Any] = field(default_factory=list)
    duplicate_sources: list[Any] = field(default_factory=list)
    revoke: dict[str, bool] = field(default_factory=dict)
    emr_groups: set[str] = field(default_factory=set)


def judge(pairs: list[Pair], scratch: Path) -> Iterator[Json]:
    # The provider is mocked and calls nothing. Should a module make it, the call stays on this machine.
    with moto() as endpoint:
        facts = survey(scratch, endpoint, [folder for pair in pairs for folder in pair])
    for before, after in ((facts[before], facts[after]) for before, after in pairs):
        comparable = not before.error and not after.error
        yield {
            "ok": not after.error and (not comparable or before.atoms == after.atoms),
            "error": after.error,
            "lost": sorted(before.atoms - after.atoms) if comparable else [],
            "gained": sorted(after.atoms - before.atoms) if comparable else [],
            "duplicates": after.duplicate_keys + after.duplicate_sources,
            "revoke": after.revoke,
        }


def survey(scratch: Path, endpoint: str, directories: list[Path]) -> dict[Path, Facts]:
    """Plan every directory at once, dropping the invalid ones until the rest plan."""
    root = Root(scratch / "plan", tofu_env(scratch, endpoint))
    slots = {f"slot_p{i}": path for i, path in enumerate(directories)}
    result: dict[Path, Facts] = {}
    named: set[str] | None = None
    while slots:
        overrides = "".join(
            f'override_resource {{\n  target = {address}\n  values = {{ id = "sg-{i:017x}" }}\n}}\n'
            for i, address in enumerate(sorted(named or ()))
            if split_address(address)[0] in slots
        )
        (root.path / "all.tftest.hcl").write_text(overrides + MOCK_TEST)
        errors = blame(root.load(slots))
        events = [] if errors else root.run("test", "-verbose")
        errors = errors or blame(events)
        for slot, message in errors.items():
            result[slots.pop(slot)] = Facts(error=message)
        if errors:
            continue
        plan = next(e["test_plan"] for e in events if e.get("type") == "test_plan")
        if named is None:
            # The mock gives every resource of a type the same id: plan again with distinct ones.
            named = {unkeyed(r["address"]) for r in plan.get("resource_changes", []) if r["type"] in REFERABLE}
            continue
        for slot, path in slots.items():
            mine = [r for r in plan.get("resource_changes", []) if r["address"].startswith(f"module.{slot}.")]
            result[path] = read_facts({split_address(r["address"])[1]: r for r in mine})
        break
    return result


def read_facts(resources: dict[str, Json]) -> Facts:
    facts = Facts()
    names: dict[str, str] = {}
    for address, resource in resources.items():
        if resource["type"] in REFERABLE:
            mock_id = resource["change"]["after"]["id"]
            names[mock_id] = unkeyed(address) + "[*]" if mock_id in names else address
    sources: Counter[tuple[Any, ...]] = Counter()
    keys: Counter[Atom] = Counter()
    for address, resource in resources.items():
        kind, values = resource["type"], resource["change"]["after"]
        if kind == "aws_emr_cluster":
            managed = [block.get(key) for block in values.get("ec2_attributes") or [] for key in EMR_MANAGED]
            facts.emr_groups.update(unkeyed(names[group]) for group in managed if group in names)
        if kind not in SG_TYPES:
            continue
        if kind in GROUPS:
            facts.revoke[address] = bool(values.get("revoke_rules_on_delete"))
            rules = [(address, way, rule) for way in ("ingress", "egress") for rule in values.get(way) or []]
        else:
            # This attribute is computed when unset, so the mock invents a value for it.
            peer = values.get("source_security_group_id") or ""
            if peer not in names and "sg-" not in peer:
                values = {**values, "source_security_group_id": None}
            owner = values["security_group_id"]
            rules = [(names.get(owner, owner), VPC_RULES.get(kind) or values["type"], values)]
        for group, way, rule in rules:
            merge_key, atoms = rule_atoms(group, way, rule, names)
            keys[merge_key] += kind in GROUPS
            facts.atoms.update(atoms)
            sources.update(atom[:6] for atom in atoms)
    facts.duplicate_keys = sorted(key[:5] + key[6:] for key, n in keys.items() if n > 1)
    facts.duplicate_sources = sorted(key for key, n in sources.items() if n > 1)
    return facts


def rule_atoms(group: str, direction: str, rule: Json, names: dict[str, str]) -> tuple[Atom, list[Atom]]:
    """Return a rule's merge key (an atom with no source) and its atoms."""
    protocol = str(rule.get("protocol") or rule.get("ip_protocol")).lower()
    protocol = PROTOCOLS.get(protocol, protocol)
    low, high = int(rule.get("from_port") or 0), int(rule.get("to_port") or 0)
    # Only full ranges fold to 0-0: zeroing "-1" on port 443 must count as a change.
    if protocol == "-1" and (low, high) in {(0, 65535), (-1, -1)}:
        low = high = 0
    sources = [s for key in SOURCE_LISTS for s in rule.get(key) or []]
    sources += [rule[key] for key in SOURCE_SCALARS if rule.get(key)]
    sources += [group] if rule.get("self") else []
    text = rule.get("description") or ""
    atoms = [(group, direction, protocol, low, high, names.get(s, s), text) for s in sources]
    return (group, direction, protocol, low, high, "", text), atoms


if __name__ == "__main__":
    run_oracle(judge)
