"""Prints the JSON Schema of `juse.web.shapes`, from which the pages' types are generated."""

import json
from importlib import import_module
from pkgutil import iter_modules
from typing import is_typeddict

import msgspec

from juse.web import shapes

modules = [
    import_module(f"{shapes.__name__}.{each.name}") for each in iter_modules(shapes.__path__)
]
kinds = {kind for module in modules for kind in vars(module).values() if is_typeddict(kind)}
references, definitions = msgspec.json.schema_components(kinds)
for definition in definitions.values():
    definition["additionalProperties"] = False
schema = json.dumps({"title": "Shapes", "anyOf": references, "$defs": definitions})


def as_list(part):
    """Every tuple here holds one type, and the generator does not know `prefixItems`."""
    return {"type": "array", "items": part["prefixItems"][0]} if "prefixItems" in part else part


print(json.dumps(json.loads(schema, object_hook=as_list)))
