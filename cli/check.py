"""Judge a typed game record: list its moves and fouls, and say how the game stands."""

import argparse
import json
import sys

from juse.cli.account import account
from juse.cli.languages import add_language_argument
from juse.referee import (
    MAX_RECORD_BYTES,
    JuseError,
    RecordError,
    Verdict,
    judge,
    read_record,
    verdict_json,
)
from juse.referee.core.errors import FileError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.add_argument("--fouls", action="store_true", help="leave the moves out of the account")
    add_language_argument(parser)


def run(args: argparse.Namespace) -> int:
    verdict = judge_file(args.file)
    if args.json:
        print(json.dumps(verdict_json(verdict), indent=2))
    else:
        print(account(verdict, moves=not args.fouls, language=args.language))
    return 0


def judge_file(file: str) -> Verdict:
    """Judge the record in a file, or on standard input for `-`. Every error names the file."""
    name = "standard input" if file == "-" else file
    try:
        return _judge(_read(file))
    except OSError as error:
        raise JuseError(f"cannot read {name}: {error.strerror}") from None
    except JuseError as error:
        raise FileError(*(f"{name}: {line}" for line in error.lines)) from None


def _read(file: str) -> bytes:
    """One byte past the limit is enough to refuse a file, however long it is."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_RECORD_BYTES + 1)
    with open(file, "rb") as stream:  # noqa: PTH123 (pathlib is slow to import)
        return stream.read(MAX_RECORD_BYTES + 1)


def _judge(raw: bytes) -> Verdict:
    verdict = judge(read_record(raw))
    if failure := verdict.failure:
        raise RecordError(verdict.record.lines[failure.at], str(failure.error))
    return verdict
