"""What must hold of every game and every text. The long runs in `benchmarks/` share these."""

from collections import Counter
from dataclasses import replace
from random import Random

from juse.referee import (
    FULL_DECK,
    GAMES,
    Accident,
    AgreeDraw,
    Capture,
    Centre,
    DiscardPile,
    Draw,
    Event,
    Game,
    JuseError,
    Leave,
    NewPile,
    NoFoul,
    Penalty,
    Place,
    Position,
    Recount,
    Resync,
    Seen,
    SetAside,
    Shout,
    Shows,
    Simulation,
    Skip,
    Snapshot,
    Source,
    Touch,
    TurnOver,
    Undo,
    Waive,
    judge,
    read_record,
    simulate,
    step,
    verdict_json,
    write_record,
)

TABLES = [(game.name, players) for game in GAMES.values() for players in game.players]


def random_game(game: str | Game, players: int, seed: int) -> Simulation:
    """A game with any options, and with no slips, a few or many."""
    game = GAMES[game] if isinstance(game, str) else game
    random = Random(f"{game.name} {players} {seed}")
    return simulate(
        game,
        players,
        seed=seed,
        options=[option for option in game.options if random.random() < 0.5],
        slip_rate=random.choice([0, 0.02, 0.08]),
        unnoticed=random.choice([0, 0.5]),
    )


def check_calls(game: Simulation) -> None:
    """An onlooker calls each slip as what it is, and nothing else."""
    verdict = judge(game.record)
    assert verdict.failure is None
    assert [(foul.index, foul.seat, foul.kind) for foul in verdict.fouls] == list(game.slips)


def check_text(game: Simulation) -> None:
    assert read_record(write_record(game.record)) == game.record


def check_every_step(game: Simulation) -> None:
    """With every card known: none is made or lost, and `undo` reverses any move."""
    position = game.deal.position()
    deck = Counter(position.game.deck(position.setup.options))
    for event in game.record.events:
        after = step(position, event).position
        assert _cards(after) + Counter(game.deal.aside) == deck
        if isinstance(event, Place | Capture):
            assert step(after, Undo()).position == position
        position = after
    onlooker = judge(game.record).position
    assert (onlooker.cards_left, onlooker.outcome) == (position.cards_left, position.outcome)


def _cards(position: Position) -> Counter:
    piles = [*position.centre, *(piles.draw + piles.discard for piles in position.seats)]
    return Counter(card for pile in piles for card in pile)


def random_event(random: Random, players: int) -> Event:
    """Any event at all, with no regard to the table."""
    seat, other = random.randrange(players), random.randrange(players)

    def card():
        return random.choice([None, *random.sample(FULL_DECK, 5)])

    def count():
        return random.choice([None, 0, 0, 1, 2, 5])

    to = random.choice([DiscardPile(seat), DiscardPile(other), Centre(), Centre(card()), NewPile()])
    seen = tuple(Seen(card() if (n := count()) != 0 else None, n, count()) for _ in range(players))
    events = [
        *[Place(seat, card(), to, random.choice([None, None, *Source]))] * 6,
        *(Capture(seat, card(), card()), Draw(seat, card()), TurnOver(seat, random.random() < 0.3)),
        *(Undo(), Undo(), Penalty(seat), Penalty(seat, (other,)), Waive(seat), Skip(seat)),
        *(Recount(seat, count() or 0), Shows(seat, card()), Shows(seat, empty=True)),
        *(SetAside(seat), Resync(Snapshot(seen, (card(),), random.choice([None, seat])))),
        *(
            AgreeDraw(),
            NoFoul(seat),
            Touch(seat),
            Accident(),
            Shout((seat, other)),
            Shout(),
            Leave(seat),
        ),
    ]
    return replace(random.choice(events), time=random.choice([None, random.uniform(0, 999)]))


_SCRAPS = [
    *'?#,;:@"\\.\t\r\n\0 0-',
    *("undo", "penalty", "from", "own", "centre", "on", "takes", "draws", "turns over", "now:"),
    *("and", "calls", "leaves", "discards", "'s pile", "wins", "\ndate: 3/4", "\ndealer: P1\n"),
    *("recount", "shows", "turn", "top", "P1", "P2", "AS", "10♥", "1.", "@1e999", "9" * 5000),
    *("\nsource: camera\n", "\nfirst: P2\n", "\njokers: 2\n", "\nstart: P1\n", "\ud800", "²", "අශා"),
]


def damage(text: str, random: Random) -> str | bytes:
    """Cut, repeat, swap and garble the lines of a record."""
    lines = text.splitlines()
    for _ in range(random.randint(1, 4)):
        here, there = (int(len(lines) * random.random() ** 2) for _ in range(2))
        words = lines[here].split(" ")
        word = random.randrange(len(words))
        match random.randrange(6):
            case 0 if len(lines) > 1:
                del lines[here]
            case 1:
                lines.insert(there, lines[here])
            case 2:
                lines[here], lines[there] = lines[there], lines[here]
            case 3:
                words[word] = random.choice(_SCRAPS)
                lines[here] = " ".join(words)
            case 4:
                lines[here] = " ".join(words[:word])
            case _:
                cut = random.randint(0, len(lines[here]))
                lines[here] = lines[here][:cut] + random.choice(_SCRAPS) + lines[here][cut:]
    damaged = "\n".join(lines)
    if random.random() < 0.8:
        return damaged
    raw = damaged.encode(random.choice(["utf-8", "utf-16", "utf-16-be", "cp1252"]), "replace")
    return raw[: random.randint(0, len(raw))]


def check_any_text(source: str | bytes) -> bool:
    """A text gets a verdict and survives writing, or gets a one-line error. True for a verdict."""
    try:
        record = read_record(source)
    except JuseError as error:
        assert len(str(error).splitlines()) == 1
        return False
    assert read_record(write_record(record)) == record
    return "error" not in verdict_json(judge(record))
