"""Opens a video container in the same way with every version of PyAV."""

from typing import Any

import av
from av.container import InputContainer

# Cameras write their tags in any encoding. PyAV 18, the last for Python 3.11, refuses such a file
# unless told otherwise. Later ones read it, and refuse the option.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__[:3] == "18." else {}


def open_container(source: Any, **settings: Any) -> InputContainer:
    container: InputContainer = av.open(source, "r", **settings, **_ANY_TAGS)
    return container
