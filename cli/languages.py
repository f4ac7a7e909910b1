"""`--language`, for the commands that print a game. English never waits for a catalogue."""

import argparse


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=_language_code,
        metavar="CODE",
        help="as in de or si; JSON and records stay English (default: en)",
    )


def say(message: str, language: str | None) -> str:
    """`language` is what the option gave."""
    if language is None:
        return message
    from juse.web.languages.language import language_named

    return language_named(language).say(message)


def _language_code(text: str) -> str:
    """A locale's name will do, as in de-CH or si_LK.UTF-8."""
    from juse.web.languages.language import language_codes

    code = text.strip().lower().replace("_", "-").partition("-")[0]
    if code not in language_codes():
        raise argparse.ArgumentTypeError(f"choose from {', '.join(language_codes())}")
    return code
