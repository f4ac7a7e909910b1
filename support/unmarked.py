"""Finds English in the Python source that is no `Message`, and so could not be translated.

python -m support.unmarked [FILE ...]
"""

import argparse
import ast
import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
# Where what players and teachers read is worded. Commands' own help and errors are English.
WORDED = ("referee", "vision", "web", "cli/account.py", "cli/hint.py")
MARKERS = {"tr", "trn", "trp"}
FOR_DEVELOPERS = re.compile(r"execute\w*|compile|exception|(Value|Type|Key|Runtime|Assertion)Error")
ENGLISH = re.compile(r"[A-Za-z}][a-z}]*,? [a-z{]{2}|^[A-Z][a-z]+[.!?]?$")
SQL = re.compile(
    r"\b(SELECT|INSERT|UPDATE|DELETE|FROM|WHERE|JOIN|ORDER BY|PRAGMA|TABLE|AND|AS|IS)\b|= \?"
)
# Values in a rule file, Unicode's categories, and HTTP's names.
CODES = re.compile(
    "one (card|draw)|to draw|after the turn|until a discard|C[cfs]|Z[lp]"
    "|Accept|Authorization|Host|Lax|Origin"
)
EXEMPT = "# Not for readers"


def unmarked_in(path):
    """The line and the text of each."""
    source = path.read_text("utf-8")
    exempt = {n for n, line in enumerate(source.splitlines(), 1) if EXEMPT in line}

    def search(node):
        match node:
            case ast.Expr(ast.Constant()) | ast.Assert():  # A docstring.
                return
            case ast.Assign([ast.Name("__all__")]):
                return
            case ast.stmt(lineno=line) | ast.expr(lineno=line) if line in exempt:
                return
            case ast.Call(ast.Name(name), arguments) if name in MARKERS:
                if not isinstance(arguments[0], ast.Constant):
                    yield node.lineno, ast.unparse(node)
                for part in node.keywords:
                    yield from search(part)
                return
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if FOR_DEVELOPERS.fullmatch(
                name
            ):
                return
            case ast.Constant(str()) | ast.JoinedStr():
                pieces = getattr(node, "values", [node])
                text = "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in pieces)
                if ENGLISH.search(text) and not (SQL.search(text) or CODES.fullmatch(text)):
                    yield node.lineno, text
                return
        types = getattr(node, "annotation", None), getattr(node, "returns", None)
        for child in ast.iter_child_nodes(node):
            if child not in types:
                yield from search(child)

    return list(search(ast.parse(source)))


def unmarked(paths=tuple(CHECKOUT / each for each in WORDED)):
    files = [file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])]
    return [f"{file}:{line}: {text!r}" for file in files for line, text in unmarked_in(file)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[*map(Path, WORDED)])
    print(*unmarked(parser.parse_args().paths), sep="\n")


if __name__ == "__main__":
    main()
