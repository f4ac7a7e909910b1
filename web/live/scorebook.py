"""A table's match: the games that are behind it, and the one that is being played."""

from collections.abc import Iterable, Sequence

from juse.referee import Match, Setup, Verdict, game_of
from juse.referee.core.ring import turned
from juse.referee.log.match import match_of
from juse.referee.messages.wording import describe_leaders
from juse.web.live.settings import TableSettings
from juse.web.shapes.table import MatchJson
from juse.web.views.impossible import standings_note
from juse.web.views.position import standings_json


def first_deal(settings: TableSettings) -> tuple[str, ...]:
    """The names from whoever is dealt the first card of a match."""
    names = settings.names
    return turned(names, (settings.first or 0) - first_mover(settings, names))


def first_mover(settings: TableSettings, names: Sequence[str]) -> int:
    return settings.played.first_mover(len(names)) if names else 0


def dealt_order(setup: Setup) -> tuple[str, ...]:
    """A camera lists the players from the first to move, who is not always the first dealt to."""
    offset = game_of(setup).first_mover(len(setup.players)) if setup.camera else 0
    return turned(setup.players, -offset)


class Scorebook:
    """`earlier` has the verdicts of the match's earlier games."""

    def __init__(self, earlier: Iterable[Verdict] = ()) -> None:
        self.earlier = list(earlier)

    def is_among(self, players: Sequence[str]) -> bool:
        """Whether the earlier games were theirs. Those who have left or lost a tie are out."""
        if not self.earlier:
            return False
        setup = self.earlier[0].record.setup
        return {*players} in ({*setup.players}, {*match_of(setup, self.earlier).contenders})

    def match(self, present: Verdict) -> Match:
        last = present.record.setup
        first = self.earlier[0].record.setup if self.is_among(last.players) else last
        return match_of(first, [*self.earlier, present])

    def next_deal(self, present: Verdict, dealer: str | None, *, is_over: bool) -> tuple[str, ...]:
        """From whoever is dealt the first card. After a match, all play again."""
        match, order = self.match(present), dealt_order(present.record.setup)
        if is_over:
            ring = order if len(order) == len(match.seating) else match.seating
            return turned(ring, ring.index(order[0]) + bool(present.moves))
        return match.order_after(order, dealer) if present.moves or dealer in order else order

    def to_json(self, number: int, present: Verdict, *, is_ended: bool, has_cut: bool) -> MatchJson:
        """`has_cut` is whether the table has said who deals the present game."""
        match, is_finished = self.match(present), present.outcome is not None
        is_over = is_ended or match.winner is not None
        is_before_a_deal = is_finished or not (present.moves or has_cut)
        must_cut = is_before_a_deal and match.needs_cut and not is_over
        counted = sum(result.outcome is present.outcome for result in match.results)
        return {
            "number": number,
            "ranks_by": present.position.game.result,
            "games": len(match.results),
            "standings": standings_json(match),
            "note": standings_note(self.earlier),
            "dealer": dealt_order(present.record.setup)[-1],
            "next_dealer": None if is_over or must_cut else self._next_dealer(match, present),
            "must_cut": list(match.contenders) if must_cut else [],
            "is_uncounted": is_finished and not counted,
            "winners": list(match.leaders) if is_over else [],
            "result": describe_leaders(match.leaders) if is_over else None,
        }

    def _next_dealer(self, match: Match, present: Verdict) -> str:
        return match.order_after(dealt_order(present.record.setup))[-1]
