"""What pages say of a foul."""

from juse.referee import Foul, Setup, describe_foul
from juse.web.shapes.common import FoulWordsJson, Phrase
from juse.web.views.translating import WithCards


def foul_words_json(foul: Foul, setup: Setup) -> FoulWordsJson:
    words = describe_foul(foul, setup)
    return {
        "word": words.call,
        "who": words.who,
        "why": WithCards(words.why),
        "right_play": WithCards(words.right_play),
    }


def step_phrases(foul: Foul, setup: Setup) -> list[Phrase]:
    return [*map(WithCards, describe_foul(foul, setup).steps)]
