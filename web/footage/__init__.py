"""Recorded video."""

from flask import Flask

from juse.web.house import House


def install(app: Flask, house: House) -> None:
    """Add this area's routes and socket events."""
