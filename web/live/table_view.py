"""What pages are told of a table's settings, and of what its camera sees."""

from collections.abc import Sequence
from dataclasses import replace

from juse.referee.core.message import tr
from juse.vision.decks.deck import layouts_for
from juse.vision.detection.sightings import Look
from juse.vision.pipeline.from_looks import PileView
from juse.web.live.kept_area import KeptArea
from juse.web.live.settings import Lineup, TableSettings
from juse.web.shapes.common import Size
from juse.web.shapes.table import SightJson, TermsJson
from juse.web.views.position import describe_cards, describe_piles


def terms(table: int, settings: TableSettings, lineup: Lineup, layout: str) -> TermsJson:
    game = settings.played
    return {
        "id": table,
        "title": settings.title or tr("Table {number}", number=table),
        "game": game.name,
        "rule_file": game.rule_file,
        "game_title": game.title,
        "works_out": settings.works_out,
        "options": sorted(settings.options),
        "house_rules": game.house_rules(settings.options),
        "word": game.call,
        "style": settings.style.value,
        "by_taps": settings.source is None,
        "has_hands": game.rules.has_hands,
        "deck": settings.deck,
        "layouts": layouts_for(game),
        "layout": layout,
        "cards": [*map(str, dict.fromkeys(game.deck(settings.options)))],
        "lineup": list(lineup.names),
        "names": list(settings.names),
    }


def sight(
    look: Look, piles: Sequence[PileView], size: Size, settings: TableSettings, area: KeptArea
) -> SightJson:
    """The tracker doubts a foul more than a fair play, so where players call it shows no doubt."""
    has_hands = settings.played.rules.has_hands
    if settings.hides_fouls:
        piles = [replace(pile, doubtful=False) for pile in piles if pile.role != "unknown"]
    return {
        "size": size,
        "cards": describe_cards(seen for seen in look.sightings if not (seen.held and has_hands)),
        "hands": [[round(edge) for edge in hand.box] for hand in look.hands],
        "piles": describe_piles(piles),
        "play_area": area.to_json(),
        "lacking": area.lacking,
    }
