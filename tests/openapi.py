"""Checks requests against Discord's OpenAPI description, if AIRBOSS_DISCORD_OPENAPI names a copy of it."""

import json
import os
import re
from functools import cache
from pathlib import Path

DESCRIPTION = os.environ.get("AIRBOSS_DISCORD_OPENAPI")


def faults(method, path, query, body):
    """What Discord would refuse in a request. Nothing is found without the description."""
    if not DESCRIPTION:
        return []
    template = _template(path)
    if template is None or method.lower() not in _description()["paths"][template]:
        return [f"{method} {path} is not in Discord's API"]
    names, validator = _operation(method.lower(), template)
    found = [f"no query parameter is called {name}" for name in query if name not in names]
    if validator:
        found += [f"{error.instance_path}: {error.message[:500]}" for error in validator.iter_errors(body)]
    elif body:
        found.append("it takes no body")
    return [f"{method} {template}: {fault}" for fault in found]


@cache
def _description():
    description = json.loads(Path(DESCRIPTION).read_bytes())
    # The one exemption: discord.py sends ids as integers, which Discord takes.
    description["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return description


@cache
def _templates():
    """Those with the fewest parameters come first, so that `/messages/pins` is not taken for a message."""
    ordered = sorted(_description()["paths"], key=lambda template: template.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", template)), template) for template in ordered]


def _template(path):
    return next((template for pattern, template in _templates() if pattern.fullmatch(path)), None)


@cache
def _operation(method, template):
    """The names of its query parameters, and a validator for its body if it takes one."""
    import jsonschema_rs

    operation = _description()["paths"][template][method]
    names = {each["name"] for each in operation.get("parameters", []) if each["in"] == "query"}
    if "requestBody" not in operation:
        return names, None
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return names, jsonschema_rs.Draft202012Validator(schema | {"components": _description()["components"]})
