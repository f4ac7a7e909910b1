"""`juse analyze`: referee a recorded game."""

import argparse
import json
import sys

from juse.cli.account import account_of_log
from juse.cli.languages import add_language_argument
from juse.cli.progress import analysing
from juse.cli.reading import weights_of
from juse.cli.video_terms import add_video_arguments, terms_and_deck
from juse.referee import describe_misfit
from juse.vision.sources.video import VideoFile
from juse.vision.tracking.findings import findings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", metavar="VIDEO", help="MP4, MOV, MKV, WebM or AVI")
    add_video_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    parser.add_argument("--fouls", action="store_true", help="leave the moves out of the account")
    add_language_argument(parser)


def run(args: argparse.Namespace) -> int:
    weights, (terms, deck) = weights_of(args), terms_and_deck(args)
    with analysing(VideoFile(args.video), deck, weights) as analysis:
        deals = list(analysis.deals(terms))
    logs = [deal.log for deal in deals if deal.is_played] or [deals[0].log]
    for setup, misfit in ((log.record.setup, m) for log in logs for m in log.misfits.values()):
        remedy = f"Nothing is called: try --game {misfit.game} --players {misfit.seats}."
        print("juse:", describe_misfit(misfit, setup), remedy, file=sys.stderr)
    if (found := len(logs[0].record.setup.players)) < len(terms.names):
        print(f"juse: found {found} players, not {len(terms.names)}.", file=sys.stderr)
    if args.json:
        print(json.dumps(findings(logs), indent=2))
    else:
        told = (account_of_log(log, moves=not args.fouls, language=args.language) for log in logs)
        print(*told, sep="\n\n\n")
    return 0
