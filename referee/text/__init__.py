"""The game record as text that a person can type."""

FORMAT = 1
"""The version that is written. A record without a `format:` line is of version 1."""
