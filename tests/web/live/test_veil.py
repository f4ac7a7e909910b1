"""At a Totit table, a card in a hand is in no picture, whether the models see it or not."""

import cv2
import numpy as np
import pytest

from juse.referee import Card, Centre, Place
from juse.vision.pipeline.from_looks import PileView
from juse.web.live.settings import TableSettings
from support.footage import write_video
from support.guests import Guest
from support.waiting import wait_for
from tests.web.script import CORNERS, NAMES

CENTRE, ELSEWHERE = np.s_[35:55, 73:87], np.s_[50:90, 110:150]


def is_legible(picture, part):
    """The film is noise, which a blur takes away."""
    return np.abs(np.diff(picture[part].astype(float), axis=1)).mean() > 1


@pytest.mark.parametrize(("game", "shows_all"), [("juse", True), ("totit", False)])
def test_only_the_centre_is_clear(services, address, script, tmp_path, game, shows_all):
    film = write_video(tmp_path / "game.mkv", [n / 10 for n in range(300)])
    script.piles = (PileView(corners=CORNERS, role="centre", seat=None),)
    table = services.tables.open(TableSettings(game, names=NAMES, source=str(film)))
    script.deal()
    script.ask(*(Place(0, Card.parse(card), Centre()) for card in ("JC", "QC")))
    [question] = table.log.questions
    laptop = Guest(address)
    jpegs = [
        laptop.ask(f"/page/tables/{table.id}/picture.jpg").body,
        services.store.exhibit(table.game_id, question).jpeg,
    ]
    pictures = [cv2.imdecode(np.frombuffer(each, np.uint8), cv2.IMREAD_COLOR) for each in jpegs]
    game_id = table.game_id
    services.tables.close(table.id)
    [stretch] = wait_for(lambda: services.footage.stretches(game_id))
    pictures.append(cv2.VideoCapture(str(stretch.path)).read()[1])
    assert [is_legible(each, ELSEWHERE) for each in pictures] == [shows_all] * 3
    assert all(is_legible(each, CENTRE) for each in pictures[:2])
