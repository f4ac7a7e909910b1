"""One piece of background work, as it is stored between runs of the service."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from juse.web import Json

# Files in a job's folder.
UPLOAD = "upload"
TASK = "task.json"
REVISION = "revision.json"


class Work(StrEnum):
    VIDEO = "video"
    ARCHIVE = "archive"
    SECOND_LOOK = "second-look"


class State(StrEnum):
    ASKING = "asking"
    """A video has arrived, and the user has yet to say which game it shows."""
    WAITING = "waiting"
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


@dataclass
class Job:
    id: int
    work: Work
    state: State
    name: str
    modified: str = ""
    """The file's date, for a video that states none."""
    seconds: float | None = None
    """A video's length, if it states one."""
    terms: Json = field(default_factory=dict)
    games: list[int] = field(default_factory=list)
    """Those stored so far, or the one to look at again."""
    message: str = ""

    def to_json(self) -> Json:
        return asdict(self)

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Job":
        kinds = {"work": Work(stored["work"]), "state": State(stored["state"])}
        return Job(**{**stored, **kinds})
