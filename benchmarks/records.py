"""Judge a folder of records, and compare each NAME.txt with the verdict in its NAME.json.

python benchmarks/records.py FOLDER
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from juse.referee import JuseError, judge, read_record, verdict_json


def agrees(expected: Any, found: Any) -> bool:
    """Whether `found` says all that `expected` does. It may have more keys."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return all(key in found and agrees(value, found[key]) for key, value in expected.items())
    if isinstance(expected, list) and isinstance(found, list):
        return len(expected) == len(found) and all(map(agrees, expected, found))
    return bool(expected == found)


def differences(path: Path) -> list[str]:
    try:
        expected = json.loads(path.with_suffix(".json").read_bytes())
        found = verdict_json(judge(read_record(path.read_bytes())))
    except (JuseError, OSError, ValueError) as error:
        return [str(error)]
    if "error" in found:
        return [str(found["error"])]
    return [key for key, value in expected.items() if not agrees(value, found.get(key))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.txt"))
    if not paths:
        parser.error("that folder has no .txt records")
    wrong = {path.name: found for path in paths if (found := differences(path))}
    for name, found in wrong.items():
        print(f"{name}: {', '.join(found)}")
    print(f"{len(paths) - len(wrong)} of {len(paths)} records get their verdict")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
