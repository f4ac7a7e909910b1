"""Where players call: waits until the referee has seen enough, and then rules."""

from juse.web.live import rulings
from juse.web.live.game import LiveGame
from juse.web.live.settings import TableSettings
from juse.web.shapes.table import ChallengeJson, ChallengeRuling, DoubtJson
from juse.web.views.phrases import Phrases

# A player may shout while the hand is still over the card. In seconds.
LOOKING_TIME = 2.0


class Challenges:
    """One game's. `shown` is the latest, for pages."""

    def __init__(self, game: LiveGame) -> None:
        self._game = game
        self._waiting: tuple[int | None, float] | None = None
        self._number = 0
        self.shown: ChallengeJson | None = None

    def make(self, seat: int | None) -> None:
        """Several people may shout at once, and that is one challenge."""
        if self._waiting is None:
            self._waiting, self._number = (seat, self._game.time), self._number + 1
            self._show(seat, "looking")

    def settle(self, settings: TableSettings, *, can_wait: bool) -> bool:
        """Rule, if it is time to. A card on a player's own pile first gets its thinking time."""
        if self._waiting is None:
            return False
        (seat, made), game = self._waiting, self._game
        fouls = rulings.open_fouls(game.log, seat)
        is_sure = any(call for _, call in fouls)
        patience = LOOKING_TIME + (settings.thinking_time if fouls else 0)
        if can_wait and not is_sure and game.time < made + patience:
            return False
        game.note(lambda draft: rulings.rule(draft, seat), settings)
        self._waiting = None
        if is_sure:
            self._show(seat, "foul", call=[*game.log.challenges.values()][-1].call)
        elif fouls:
            foul = fouls[0][0]
            words = Phrases(game.log.record.setup).foul(foul)
            self._show(seat, "unsure", doubt={"time": foul.time, "why": words["why"]})
        else:
            self._show(seat, "no-foul")
        return True

    def _show(
        self,
        seat: int | None,
        ruling: ChallengeRuling,
        call: int | None = None,
        doubt: DoubtJson | None = None,
    ) -> None:
        by = None if seat is None else self._game.log.record.setup.players[seat]
        self.shown = {
            "number": self._number,
            "by": by,
            "ruling": ruling,
            "call": call,
            "doubt": doubt,
        }
