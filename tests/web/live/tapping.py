"""Sitting at a table as its page does, with no server in between."""

from itertools import count

from juse.referee import DiscardPile, Source, judge, simulate
from juse.web.live.settings import TableSettings
from juse.web.routes.acts import perform
from juse.web.routes.bodies import Body
from tests.web.script import NAMES

CENTRE = {"role": "centre"}


def shown(table):
    return table.broadcast.state


def act(table, name, **fields):
    """Gives what the page is shown afterwards."""
    perform(table, name, Body({"game": table.game_id, **fields}))
    return shown(table)


def pile(role, seat):
    return {"role": role, "seat": seat}


def by_taps(services, game="juse", names=NAMES, centre=("10D",), **settings):
    table = services.tables.open(TableSettings(game, names=names, **settings))
    for card in centre:
        act(table, "fix-pile", pile=CENTRE, card=card)
    return table


def tap(table, seat, card, to=None):
    """Draw a card and put it on a pile, or else on the player's own."""
    act(table, "draw", seat=seat, card=card)
    to = to or pile("discard", seat)
    return act(table, "move", **{"from": pile("held", seat)}, card=card, to=to)


def miss_the_centre(table):
    """Gives the call on the second player, unless players call."""
    tap(table, 0, "7H")
    calls = tap(table, 1, "JD")["game"]["calls"]
    return calls[0] if calls else None


def taps_of(record):
    """Each move of a record, as the piles and the card that a person would tap."""
    for played in judge(record).moves:
        seat, card, source, to, onto, captures, _ = played.move
        if captures or (onto and not isinstance(to, DiscardPile)):
            target = {"role": "centre", "top": str(onto)}
        else:
            target = pile("discard", to.seat) if isinstance(to, DiscardPile) else {"role": "new"}
        origin = pile("discard" if source is Source.DISCARD else "draw", seat)
        yield {"from": origin, "card": str(card), "to": target}


def play_out(table, seed=0, accept=lambda verdict: True):
    """Tap in a whole game without fouls, the first from `seed` whose verdict is accepted."""
    setup = table.log.setup
    records = (simulate(setup.game, setup.players, seed=n).record for n in count(seed))
    record = next(each for each in records if judge(each).outcome and accept(judge(each)))
    for card in record.setup.centre:
        act(table, "fix-pile", pile=CENTRE, card=str(card))
    table.edit(lambda draft: draft.add(*record.events))
    return shown(table)


def plain(phrase):
    return "".join(part if isinstance(part, str) else part["card"] for part in phrase)


def moves_of(state):
    return [plain(move["words"]) for move in state["game"]["moves"]]
