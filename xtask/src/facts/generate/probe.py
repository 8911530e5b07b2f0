"""Tries values on one argument, apart from everything else in its block."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from .plugin import CrashError, Error, Plugin
from .schema import Json, Node

T = TypeVar("T")

ABOUT_OTHER_ARGUMENTS = re.compile(
    r"Missing |Conflicting configuration|Invalid combination of arguments|Invalid Attribute Combination"
    r"|Invalid Block|Not enough list items|Insufficient "
)
REQUIRED_WITH = re.compile(r"all of `(.*)` must be specified")
# From this level down, the older plugin SDK ends an error's path with the name of a random sibling.
FIRST_SHARED_LEVEL = 4
PLACEHOLDERS = {"string": "x", "number": 1, "bool": True}

# No validator of a form accepts the first. The second is also too long for any limit that matters.
NONSENSE = "zq~ zq"
WORST = " ~!\u00e9,\n" + "Z" * 5000
UUID = "12345678-1234-4234-8234-123456789012"
ARNS = [
    "arn:aws:iam::123456789012:role/example",
    "arn:aws:s3:::example",
    f"arn:aws:kms:us-east-1:123456789012:key/{UUID}",
    "arn:aws:lambda:us-east-1:123456789012:function:example",
    "arn:aws:events:us-east-1:123456789012:event-bus/example",
    "arn:aws:logs:us-east-1:123456789012:log-group:example",
]
RESOURCE_ID = f"/subscriptions/{UUID}/resourceGroups/example/providers/Microsoft.Example/examples/example"
# Forms that an argument may accept besides its main one.
WORDS = ["example", "Example1", "*", "$default", "$Default", "$LATEST", "@", "123456789012", "alias/example", UUID]
ADDRESSES = ["example.com", "*.example.com", "example.fifo", "a@example.com", "https://example.com/a", "10.0.0.1"]
PATHS = [
    "/example",
    "example:1",
    "example.com:example",
    "projects/example",
    "projects/example/locations/us/keys/example",
]


@dataclass
class Subject:
    """A resource type or data source, and the provider that validates it."""

    type: str
    root: Node
    plugin: Plugin

    def errors(self, values: dict[str, Any]) -> list[Error]:
        """Validates a block that holds these values, by path."""
        config: Json = {}
        for path, value in sorted(values.items()):
            *blocks, name = path.split(".")
            holder = config
            for block in blocks:
                holder = holder.setdefault(block, {})
            holder[name] = {} if value == {} else value
        return self.plugin.validate(self.type, self.root, config)

    def placeholders(self, paths: Iterable[str]) -> dict[str, Any]:
        nodes = (self.root.find(path) for path in paths)
        return {node.path: PLACEHOLDERS.get(node.element, {}) for node in nodes if node and node.element != "dynamic"}

    def each_argument(self, learn: Callable[["Probe"], T | None]) -> Iterator[tuple[str, T]]:
        """What `learn` finds out about each string and number, by path."""
        for node in self.root.arguments:
            if node.element in ("string", "number") and node.container != "map":
                with suppress(CrashError):
                    if (fact := learn(Probe(self, node))) is not None:
                        yield node.path, fact


@dataclass
class Probe:
    subject: Subject
    node: Node

    def accepts(self, value: str | float) -> bool:
        return not self.complaints(value)

    def complaints(self, value: str | float) -> list[str]:
        errors = self.subject.errors({**self.companions, self.node.path: value})
        return [error.text for error in errors if self.is_about(error) and not ABOUT_OTHER_ARGUMENTS.match(error.text)]

    def is_about(self, error: Error) -> bool:
        own, named = self.node.path.split("."), error.path.split(".")
        if len(own) == len(named) >= FIRST_SHARED_LEVEL and error.path not in self.companions:
            return own[:-1] == named[:-1]
        return own[: len(named)] == named

    @cached_property
    def checks_text(self) -> bool:
        return self.node.element == "string" and not self.accepts(WORST)

    @cached_property
    def companions(self) -> dict[str, Any]:
        """A validator doesn't run while an argument that must accompany its own is absent."""
        errors = self.subject.errors({self.node.path: "" if self.node.element == "string" else 1})
        lists = (match[1] for error in errors if (match := REQUIRED_WITH.search(error.text)))
        return self.subject.placeholders(unindexed(path) for listed in lists for path in listed.split(","))


def unindexed(path: str) -> str:
    return re.sub(r"\.\d+(?=\.|$)|\[\d+\]", "", path)
