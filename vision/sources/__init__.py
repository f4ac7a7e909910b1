"""Frames from cameras, videos and photos."""
