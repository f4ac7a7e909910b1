"""Each line of a rule file as a question, with a whole sentence for each of its answers.

The rules editor offers these sentences, and the rule page is made of those that were chosen.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ..core.cards import RANK_NAMES
from .words import a_rank, sentence

Answer = str | int | bool


class RuleQuestion(NamedTuple):
    section: str
    asks: str
    answers: Mapping[Answer, str]


_DEAL, _CENTRE, _OPPONENT = "The cards and the deal", "The centre", "An opponent's discards"
_TURN, _FOULS = "A turn", "Fouls, and the end"

_PLAYERS: dict[Answer, str] = {count: f"{count} players" for count in range(2, 9)}
_SUITS: dict[Answer, str] = {
    "same": "It must be of the same suit.",
    "colour": "It must be of the same colour.",
    "any": "It may be of any suit.",
}
_WRAPS: dict[Answer, str] = {
    "no": "The ranks stop at each end.",
    "yes": "The ranks run round in a ring.",
    "high-on-low": "The highest rank also goes on the lowest.",
}

QUESTIONS = {
    "fewest-players": RuleQuestion(_DEAL, "The fewest who can play", _PLAYERS),
    "most-players": RuleQuestion(_DEAL, "The most who can play", _PLAYERS),
    "ranks": RuleQuestion(
        _DEAL,
        "Which cards are used?",
        {
            "A 2 3 4 5 6 7 8 9 10 J Q K": "All 52 cards, with the ace low.",
            "2 3 4 5 6 7 8 9 10 J Q K A": "All 52 cards, with the ace high.",
            "A 2 3 4 5 6 7 J Q K": "40 cards, with no 8, 9 or 10.",
            "6 7 8 9 10 J Q K A": "36 cards, from the 6 up to the ace.",
            "7 8 9 10 J Q K A": "32 cards, from the 7 up to the ace.",
        },
    ),
    "dealt-to-centre": RuleQuestion(
        _DEAL,
        "What is dealt to the centre?",
        {
            0: "No card is dealt to the centre.",
            1: "One card is dealt to the centre.",
            **{count: f"{count} cards are dealt to the centre." for count in (2, 3, 4)},
        },
    ),
    "first-to-move": RuleQuestion(
        _DEAL,
        "Who begins?",
        {
            "after-dealer": "The player after the dealer begins.",
            "got-last-card": "Whoever got the last card begins.",
        },
    ),
    "direction": RuleQuestion(
        _DEAL,
        "Which way round?",
        {"clockwise": "Play goes clockwise.", "counter-clockwise": "Play goes counter-clockwise."},
    ),
    "centre-starts-with": RuleQuestion(
        _CENTRE,
        "What starts a centre pile?",
        {
            "dealt-rank": "A card of the rank dealt to the centre starts a new centre pile.",
            "nothing": "There are never more centre piles than were dealt.",
            **{
                name: sentence(f"{a_rank(rank)} starts a new centre pile")
                for rank, name in RANK_NAMES.items()
            },
        },
    ),
    "centre-builds": RuleQuestion(
        _CENTRE,
        "Which card does a centre pile take?",
        {
            "up": "A centre pile takes a card one higher.",
            "down": "A centre pile takes a card one lower.",
            "both": "A centre pile takes a card one higher or lower.",
        },
    ),
    "centre-suit": RuleQuestion(_CENTRE, "Of which suit?", _SUITS),
    "centre-wraps": RuleQuestion(_CENTRE, "And after the last rank?", _WRAPS),
    "opponent-builds": RuleQuestion(
        _OPPONENT,
        "Which card do an opponent's discards take?",
        {
            "up": "An opponent's discards take a card one higher.",
            "down": "An opponent's discards take a card one lower.",
            "both": "An opponent's discards take a card one higher or lower.",
        },
    ),
    "opponent-suit": RuleQuestion(_OPPONENT, "Of which suit?", _SUITS),
    "opponent-wraps": RuleQuestion(_OPPONENT, "And after the last rank?", _WRAPS),
    "opponent-choice": RuleQuestion(
        _OPPONENT,
        "Which opponent gets it?",
        {
            "any": "If several take it, you choose.",
            "nearest": (
                "If several opponents take your card, it goes to the first of them after you."
            ),
        },
    ),
    "turn": RuleQuestion(
        _TURN,
        "How long is a turn?",
        {
            "until-discard": (
                "Play on until you discard. Turn your discards over only when you need to draw."
            ),
            "until-discard-and-turn-over": (
                "Play on until you discard. Turn your discards over once your draw pile is gone."
            ),
            "one-draw": "Draw one card a turn. Your discards are never turned over.",
            "one-card": "One card is your whole turn. You never play from your discards.",
        },
    ),
    "must-play-drawn": RuleQuestion(
        _TURN,
        "Must you play a card that you draw?",
        {
            "always": "A card that fits must be played.",
            "starting-cards": (
                "A card that starts a pile must be played. Discarding any other that fits is no "
                "foul, but it ends your turn."
            ),
            "never": "Discarding a card that fits is no foul, but it ends your turn.",
        },
    ),
    "must-play-discard": RuleQuestion(
        _TURN,
        "Must you play your top discard?",
        {
            "to-centre": (
                "Before every draw, look at your top discard: if the centre takes it, play it. "
                "If only an opponent does, you may."
            ),
            "anywhere": (
                "Before every draw, look at your top discard: if it fits the centre or an "
                "opponent, play it before you draw."
            ),
            "after-a-play": (
                "Once you have played a card in your turn, look at your top discard: if it fits "
                "the centre or an opponent, play it before you draw."
            ),
            "never": "You may always draw, whatever your top discard is.",
        },
    ),
    "touch-counts": RuleQuestion(
        _TURN,
        "When has a player drawn too soon?",
        {
            False: "Lifting a card too soon is the foul, and a touch is not.",
            True: "Even touching your draw pile too soon is the foul.",
        },
    ),
    "via-own-pile": RuleQuestion(
        _TURN,
        "When is a card discarded?",
        {
            False: "A card that is left on your own pile is discarded.",
            True: "You may turn a card onto your own pile, and move it on from there.",
        },
    ),
    "penalty": RuleQuestion(
        _FOULS,
        "What is the penalty?",
        {
            "bottom-cards": (
                "The play is put right. Each other player gives the bottom card of their draw "
                "pile, and the offender puts these under their own."
            ),
            "top-cards": (
                "The play is put right. Each other player gives the top card of their draw "
                "pile, and the offender puts these under their own."
            ),
            "lose-turn": (
                "A misplayed card goes back on top of the offender's draw pile. After a wrong "
                "discard or any other foul, their top two discards go there instead. Their turn "
                "is over."
            ),
        },
    ),
    "time-to-call": RuleQuestion(
        _FOULS,
        "How long is there to call a foul?",
        {
            "next-turn": "You have until the next player's turn ends.",
            "two-turns": "You have until two more turns have ended.",
            "round": "You have until the offender's turn comes round again.",
        },
    ),
    "false-call-pays": RuleQuestion(
        _FOULS,
        "What does a false call cost?",
        {
            False: "A wrong call costs nothing.",
            True: "Whoever calls when there was no foul takes the penalty.",
        },
    ),
    "ending": RuleQuestion(
        _FOULS,
        "How does the game end?",
        {
            "first-out-wins": "Be the first to get rid of all your cards.",
            "play-on": "Be the first to get rid of all your cards. The others play on for places.",
            "last-loses": "Get rid of all your cards: the last player left with any loses.",
        },
    ),
}
