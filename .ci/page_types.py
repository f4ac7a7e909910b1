"""Prints the JSON Schema of `juse.web.shapes`, from which the pages' types are generated."""

import json
from importlib import import_module
from pkgutil import iter_modules
from typing import is_typeddict

import msgspec

from juse.web import shapes

modules = [import_module(f"{shapes.__name__}.{each.name}") for each in iter_modules(shapes.__path__)]
kinds = {kind for module in modules for kind in vars(module).values() if is_typeddict(kind)}
references, definitions = msgspec.json.schema_components(kinds)
for definition in definitions.values():
    definition["additionalProperties"] = False
print(json.dumps({"title": "Shapes", "anyOf": references, "$defs": definitions}))
