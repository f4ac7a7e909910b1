"""One piece of background work, as it is stored between runs of the service."""

from dataclasses import dataclass, field
from enum import StrEnum

from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime
from juse.web import Json
from juse.web.storage.messages import StoredMessage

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
    message: StoredMessage = ""


@dataclass
class Task:
    """What the background process is told."""

    job: Job
    data_folder: str
    weights: tuple[str, str]
    thinking_time: ThinkingTime = field(default_factory=ThinkingTime)
