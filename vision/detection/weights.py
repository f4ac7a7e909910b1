"""Which files the finder and the reader are loaded from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from juse import models
from juse.referee import JuseError
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader
from juse.vision.sources.files import open_media


@dataclass(frozen=True, slots=True)
class Weights:
    finder: Path = models.FINDER
    reader: Path = models.READER

    @staticmethod
    def in_folder(folder: Path) -> "Weights":  # Not for readers
        """A user's own models, each tried once. The shipped one stands in for an absent one."""
        try:
            names = {path.name for path in folder.iterdir()}
        except OSError as error:
            raise JuseError(f"{folder} is not a folder of models: {error.strerror}.") from None
        if not names & {models.FINDER.name, models.READER.name}:
            raise JuseError(f"{folder} holds no {models.FINDER.name} and no {models.READER.name}.")
        finder, reader = (
            _tried(folder / shipped.name, trial) if shipped.name in names else shipped
            for shipped, trial in ((models.FINDER, _find_once), (models.READER, _read_once))
        )
        return Weights(finder, reader)


SHIPPED = Weights()


def _tried(path: Path, trial: Callable[[Path], None]) -> Path:  # Not for readers
    open_media(path).close()
    try:
        trial(path)
    except Exception:  # No model, or of another shape. The runtime's errors share no other base.
        raise JuseError(f"{path} is not a {path.stem} that Juse's training exported.") from None
    return path


def _find_once(path: Path) -> None:
    Finder(path).find(np.zeros((96, 160, 3), np.uint8), 1)


def _read_once(path: Path) -> None:
    Reader(weights=path).read(
        np.zeros((96, 160, 3), np.uint8), ((0, 0), (50, 0), (50, 70), (0, 70))
    )
