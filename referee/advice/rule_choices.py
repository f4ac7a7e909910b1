"""Each line of a rule file as a question, with a whole sentence for each of its answers.

The rules editor offers these sentences, and the rule page is made of those that were chosen.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ..core.cards import RANK_NAMES
from ..core.message import tr, trn
from .words import starts_a_pile

Answer = str | int | bool


class RuleQuestion(NamedTuple):
    section: str
    asks: str
    answers: Mapping[Answer, str]


_DEAL, _CENTRE, _OPPONENT = (
    tr("The cards and the deal"),
    tr("The centre"),
    tr("An opponent's discards"),
)
_TURN, _FOULS = tr("A turn"), tr("Fouls, and the end")

_PLAYERS: dict[Answer, str] = {
    count: trn("{count} player", "{count} players", count) for count in range(2, 9)
}
_SUITS: dict[Answer, str] = {
    "same": tr("It must be of the same suit."),
    "colour": tr("It must be of the same colour."),
    "any": tr("It may be of any suit."),
}
_WRAPS: dict[Answer, str] = {
    "no": tr("The ranks stop at each end."),
    "yes": tr("The ranks run round in a ring."),
    "high-on-low": tr("The highest rank also goes on the lowest."),
}

QUESTIONS = {
    "fewest-players": RuleQuestion(_DEAL, tr("The fewest who can play"), _PLAYERS),
    "most-players": RuleQuestion(_DEAL, tr("The most who can play"), _PLAYERS),
    "ranks": RuleQuestion(
        _DEAL,
        tr("Which cards are used?"),
        {
            "A 2 3 4 5 6 7 8 9 10 J Q K": tr("All 52 cards, with the ace low."),
            "2 3 4 5 6 7 8 9 10 J Q K A": tr("All 52 cards, with the ace high."),
            "A 2 3 4 5 6 7 J Q K": tr("40 cards, with no 8, 9 or 10."),
            "6 7 8 9 10 J Q K A": tr("36 cards, from the 6 up to the ace."),
            "7 8 9 10 J Q K A": tr("32 cards, from the 7 up to the ace."),
        },
    ),
    "dealt-to-centre": RuleQuestion(
        _DEAL,
        tr("What is dealt to the centre?"),
        {
            0: tr("No card is dealt to the centre."),
            **{
                count: trn(
                    "One card is dealt to the centre.",
                    "{count} cards are dealt to the centre.",
                    count,
                )
                for count in range(1, 5)
            },
        },
    ),
    "first-to-move": RuleQuestion(
        _DEAL,
        tr("Who begins?"),
        {
            "after-dealer": tr("The player after the dealer begins."),
            "got-last-card": tr("Whoever got the last card begins."),
        },
    ),
    "direction": RuleQuestion(
        _DEAL,
        tr("Which way round?"),
        {
            "clockwise": tr("Play goes clockwise."),
            "counter-clockwise": tr("Play goes counter-clockwise."),
        },
    ),
    "centre-starts-with": RuleQuestion(
        _CENTRE,
        tr("What starts a centre pile?"),
        {
            "dealt-rank": tr("A card of the rank dealt to the centre starts a new centre pile."),
            "nothing": tr("There are never more centre piles than were dealt."),
            **{name: starts_a_pile(rank) for rank, name in RANK_NAMES.items()},
        },
    ),
    "centre-builds": RuleQuestion(
        _CENTRE,
        tr("Which card does a centre pile take?"),
        {
            "up": tr("A centre pile takes a card one higher."),
            "down": tr("A centre pile takes a card one lower."),
            "both": tr("A centre pile takes a card one higher or lower."),
        },
    ),
    "centre-suit": RuleQuestion(_CENTRE, tr("Of which suit?"), _SUITS),
    "centre-wraps": RuleQuestion(_CENTRE, tr("And after the last rank?"), _WRAPS),
    "opponent-builds": RuleQuestion(
        _OPPONENT,
        tr("Which card do an opponent's discards take?"),
        {
            "up": tr("An opponent's discards take a card one higher."),
            "down": tr("An opponent's discards take a card one lower."),
            "both": tr("An opponent's discards take a card one higher or lower."),
        },
    ),
    "opponent-suit": RuleQuestion(_OPPONENT, tr("Of which suit?"), _SUITS),
    "opponent-wraps": RuleQuestion(_OPPONENT, tr("And after the last rank?"), _WRAPS),
    "opponent-choice": RuleQuestion(
        _OPPONENT,
        tr("Which opponent gets it?"),
        {
            "any": tr("If several take it, you choose."),
            "nearest": (
                tr("If several opponents take your card, it goes to the first of them after you.")
            ),
        },
    ),
    "turn": RuleQuestion(
        _TURN,
        tr("How long is a turn?"),
        {
            "until-discard": (
                tr("Play on until you discard. Turn your discards over only when you need to draw.")
            ),
            "until-discard-and-turn-over": (
                tr(
                    "Play on until you discard. Turn your discards over once your draw pile "
                    "is gone."
                )
            ),
            "one-draw": tr("Draw one card a turn. Your discards are never turned over."),
            "one-card": tr("One card is your whole turn. You never play from your discards."),
        },
    ),
    "must-play-drawn": RuleQuestion(
        _TURN,
        tr("Must you play a card that you draw?"),
        {
            "always": tr("A card that fits must be played."),
            "starting-cards": (
                tr(
                    "A card that starts a pile must be played. Discarding any other that fits is "
                    "no foul, but it ends your turn."
                )
            ),
            "never": tr("Discarding a card that fits is no foul, but it ends your turn."),
        },
    ),
    "must-play-discard": RuleQuestion(
        _TURN,
        tr("Must you play your top discard?"),
        {
            "to-centre": (
                tr(
                    "Before every draw, look at your top discard: if the centre takes it, play it. "
                    "If only an opponent does, you may."
                )
            ),
            "anywhere": (
                tr(
                    "Before every draw, look at your top discard: if it fits the centre or an "
                    "opponent, play it before you draw."
                )
            ),
            "after-a-play": (
                tr(
                    "Once you have played a card in your turn, look at your top discard: if it "
                    "fits the centre or an opponent, play it before you draw."
                )
            ),
            "never": tr("You may always draw, whatever your top discard is."),
        },
    ),
    "touch-counts": RuleQuestion(
        _TURN,
        tr("When has a player drawn too soon?"),
        {
            False: tr("Lifting a card too soon is the foul, and a touch is not."),
            True: tr("Even touching your draw pile too soon is the foul."),
        },
    ),
    "via-own-pile": RuleQuestion(
        _TURN,
        tr("When is a card discarded?"),
        {
            False: tr("A card that is left on your own pile is discarded."),
            True: tr("You may turn a card onto your own pile, and move it on from there."),
        },
    ),
    "penalty": RuleQuestion(
        _FOULS,
        tr("What is the penalty?"),
        {
            "bottom-cards": (
                tr(
                    "The play is put right. Each other player gives the bottom card of their draw "
                    "pile, and the offender puts these under their own."
                )
            ),
            "top-cards": (
                tr(
                    "The play is put right. Each other player gives the top card of their draw "
                    "pile, and the offender puts these under their own."
                )
            ),
            "lose-turn": (
                tr(
                    "A misplayed card goes back on top of the offender's draw pile. After a wrong "
                    "discard or any other foul, their top two discards go there instead. Their "
                    "turn is over."
                )
            ),
        },
    ),
    "time-to-call": RuleQuestion(
        _FOULS,
        tr("How long is there to call a foul?"),
        {
            "next-turn": tr("You have until the next player's turn ends."),
            "two-turns": tr("You have until two more turns have ended."),
            "round": tr("You have until the offender's turn comes round again."),
        },
    ),
    "false-call-pays": RuleQuestion(
        _FOULS,
        tr("What does a false call cost?"),
        {
            False: tr("A wrong call costs nothing."),
            True: tr("Whoever calls when there was no foul takes the penalty."),
        },
    ),
    "ending": RuleQuestion(
        _FOULS,
        tr("How does the game end?"),
        {
            "first-out-wins": tr("Be the first to get rid of all your cards."),
            "play-on": tr(
                "Be the first to get rid of all your cards. The others play on for places."
            ),
            "last-loses": tr("Get rid of all your cards: the last player left with any loses."),
        },
    ),
}
