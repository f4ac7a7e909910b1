"""What the rules editor is told of a game in the making."""

from collections.abc import Mapping

from juse.referee import Game, RulesError, read_game
from juse.referee.advice.rule_choices import QUESTIONS
from juse.referee.advice.rulebook import Rulebook
from juse.referee.core.message import tr
from juse.referee.games import file_of
from juse.referee.games.rule_file import rule_file_of
from juse.referee.games.shedding_game import with_house_rules
from juse.referee.simulation.trial import LONGEST_GAME, trials
from juse.web.shapes.teaching import DraftJson, EditorJson


def describe_start(book: Rulebook) -> EditorJson:
    """A built-in game is copied, with the house rules that were ticked written into it."""
    game = book.game
    if (file := file_of(game)) is None:
        raise RulesError(
            tr("Only a shedding game can be changed, and {game} is not one.", game=game.title)
        )
    lines = with_house_rules(file, book.options).lines | {"house-rules": ""}
    if not game.rule_file:
        lines |= {"title": tr("Our {game}", game=game.title), "origin": "", "call": game.call}
    return {
        "lines": lines,
        "questions": [
            {
                "key": key,
                "section": question.section,
                "asks": question.asks,
                "answers": [*question.answers.items()],
            }
            for key, question in QUESTIONS.items()
        ],
    }


def describe_draft(lines: Mapping[str, object]) -> DraftJson:
    try:
        game = read_game(rule_file_of(lines).text)
    except RulesError as error:
        return {"game": "", "rule_file": "", "fault": {"key": error.field, "words": str(error)}}
    return {"game": game.name, "rule_file": game.rule_file, "fault": None}


def warnings_about(game: Game) -> list[str]:
    return [
        tr(
            "With {players} players, {endless} of {games} trial games had not ended "
            "after {cards:,} cards.",
            players=players,
            endless=endless,
            games=games,
            cards=LONGEST_GAME,
        )
        for players, games, endless in trials(game)
        if endless
    ]
