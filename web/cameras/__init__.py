"""Choosing cameras, and a phone as one."""

from typing import NamedTuple

from flask import Flask

from juse.web.cameras.catalogue import Catalogue
from juse.web.cameras.phone import install_phone
from juse.web.cameras.routes import camera_routes
from juse.web.cameras.viewfinders import Viewfinders
from juse.web.house import House


class Cameras(NamedTuple):
    catalogue: Catalogue
    viewfinders: Viewfinders


def install(app: Flask, house: House) -> None:
    cameras = app.extensions[__name__] = Cameras(Catalogue(house), Viewfinders())
    house.on_close(cameras.viewfinders.close)
    app.register_blueprint(camera_routes(*cameras))
    install_phone(app, house)


def cameras_of(app: Flask) -> Cameras:
    """What `install` made."""
    cameras: Cameras = app.extensions[__name__]
    return cameras
