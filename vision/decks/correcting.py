"""Takes a user's correction only from a picture that is fit to learn from."""

from collections.abc import Sequence

from juse.referee.core.message import tr
from juse.vision.decks import crops
from juse.vision.decks.deck import DeckError
from juse.vision.decks.edges import snapped
from juse.vision.detection.sightings import Sighting
from juse.vision.geometry import Polygon, overlap
from juse.vision.sources.frames import Pixels

TOUCHING = 0.05  # overlap with another top card, from which part of this one may be hidden


def clear_crop(picture: Pixels, seen: Sighting, table: Sequence[Sighting]) -> Pixels:
    """The crop of one of the cards on the `table`. Raises `DeckError` if it is not clear."""
    others: list[Polygon] = [other.corners for other in table if other is not seen]
    corners = snapped(picture, crops.upright(seen.corners), [seen.corners, *others])
    crop = crops.crop_of(picture, corners)
    faults = (
        (seen.held, tr("a hand is on it. Let go of it")),
        (not crops.is_whole(picture, corners), tr("part of it is out of view. Move it in")),
        (any(overlap(corners, o) > TOUCHING for o in others), tr("it overlaps another. Part them")),
        (crops.shortest_side(corners) < crops.NARROWEST, tr("it is too small. Bring it closer")),
        (
            crops.softness(crop) > crops.SOFTEST,
            tr("it is blurred. Let it lie still, in more light"),
        ),
    )
    for found, fault in faults:
        if found:
            raise DeckError(
                tr("That card is not clear enough to learn from: {cause}.", cause=fault)
            )
    return crop
