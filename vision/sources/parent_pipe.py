"""For a child process that keeps a thread waiting on its parent."""

import os
from io import FileIO


def take_parent_pipe() -> FileIO:
    """The pipe that came as standard input, which is from now on the null device.

    On Windows, a library that is being loaded looks at standard input, and hangs for as long as
    another thread is reading that. The pipe is unbuffered, because Python aborts if it exits while
    a thread waits on a buffered file.
    """
    pipe = FileIO(os.dup(0))
    with FileIO(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe
