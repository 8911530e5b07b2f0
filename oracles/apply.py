"""Deploys each BEFORE to a private moto, then applies its AFTER on top.

"ok": AFTER applies, the next plan is empty, and no IAM policy is detached, even briefly. "impact": the worst action
planned from BEFORE to AFTER (a delete counts as "replaces"; forgetting a resource, as "none"). All pairs share one
account, so their IAM, function and load balancer names must differ.
"""

from collections.abc import Iterator
from pathlib import Path

from lab import Json, OracleError, Pair, Root, blame, moto, run_oracle, split_address, tofu_env

IMPACTS = ["none", "in-place", "creates", "replaces"]
RANK = {"update": 1, "create": 2, "replace": 3, "delete": 3}
Plan = dict[str, dict[str, str]]


def judge(pairs: list[Pair], scratch: Path) -> Iterator[Json]:
    before, after = ({f"slot_a{i}": pair[side] for i, pair in enumerate(pairs)} for side in (0, 1))
    errors: dict[str, str] = {}
    with moto() as endpoint:
        root = Root(scratch / "root", tofu_env(scratch, endpoint))
        deploy(root, before, errors)
        errors = {slot: f"BEFORE: {text}" for slot, text in errors.items()}
        upgrade, left = deploy(root, after, errors), plan(root, after, errors)
    for slot in before:
        planned = upgrade.get(slot, {})
        yield {
            "ok": slot not in errors and slot not in left,
            "impact": IMPACTS[max((RANK.get(action, 0) for action in planned.values()), default=0)],
            "error": errors.get(slot),
            "planned": planned,
            "next_plan": left.get(slot, {}),
        }


def deploy(root: Root, slots: dict[str, Path], errors: dict[str, str]) -> Plan:
    if actions := plan(root, slots, errors):
        errors.update(blame(root.run("apply", "-parallelism=30", "saved")))
    return actions


def plan(root: Root, slots: dict[str, Path], errors: dict[str, str]) -> Plan:
    """Save a plan and return its actions by slot. A slot that cannot plan goes to errors."""
    while live := {slot: path for slot, path in slots.items() if slot not in errors}:
        events = root.load(live)
        if not blame(events):
            events = root.run("plan", "-out=saved", *(f"-target=module.{slot}" for slot in live))
        if not (failed := blame(events)):
            actions: Plan = {}
            for change in (e["change"] for e in events if e.get("type") == "planned_change"):
                slot, address = split_address(change["resource"]["addr"])
                actions.setdefault(slot, {})[address] = change["action"]
            return actions
        if not failed.keys() & live.keys():
            raise OracleError(f"tofu plan: {failed}")
        errors.update(failed)
    return {}


if __name__ == "__main__":
    run_oracle(judge)
