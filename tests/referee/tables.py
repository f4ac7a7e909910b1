"""Short ways to set a table in a test. The players are A, B, C and so on."""

from juse.referee import Verdict, judge, read_record


def play(game: str, players: int, moves: str = "", **header: str) -> Verdict:
    """Judge `moves`, with slashes between them, whether or not they are possible."""
    if game == "juse":
        header.setdefault("centre", "10D")
    lines = [f"game: {game}", f"players: {', '.join('ABCDEFGH'[:players])}"]
    lines += [f"{key}: {value}" for key, value in header.items()]
    return judge(read_record("\n".join([*lines, *moves.split("/")])))


def played(game: str, players: int, moves: str = "", **header: str) -> Verdict:
    verdict = play(game, players, moves, **header)
    assert verdict.failure is None
    return verdict


def calls(verdict: Verdict) -> list[str]:
    return [f"{verdict.record.setup.players[foul.seat]} {foul.kind}" for foul in verdict.fouls]


def notes(verdict: Verdict) -> list[str]:
    return [note.kind for note in verdict.notes]


def drawn(verdict: Verdict, seat: int) -> str:
    """A seat as text: its draw pile, then its discard pile, each from the bottom up."""
    piles = verdict.position.seats[seat]
    draw, discard = (" ".join(str(card or "?") for card in p) for p in (piles.draw, piles.discard))
    return f"{draw} | {discard}".strip()


def mover(verdict: Verdict) -> str | None:
    seat = verdict.position.to_move
    return None if seat is None else verdict.record.setup.players[seat]


def seats(*piles: str, centre: str = "", turn: str = "A") -> str:
    """A `start:` line. "3 2 7H" is 3 cards to draw, and 2 discards with 7H on top."""
    parts = []
    for name, text in zip("ABCDEFGH", piles, strict=False):
        draw, discards, top = [*text.split(), "?"][:3]
        parts.append(f"{name} draw {draw} discards {discards} top {top}")
    return "; ".join([*parts, f"centre {centre}", f"turn {turn}"])
