"""From the hypotheses to the log: the moves, the calls and the questions."""
