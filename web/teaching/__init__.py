"""Teaching newcomers: the coach at a table, practice, drills, progress and the rule pages."""

from flask import Flask

from juse.web.house import House
from juse.web.teaching.coach import Coach
from juse.web.teaching.coach_routes import coach_routes
from juse.web.teaching.drills import drill_routes
from juse.web.teaching.notebook import Notebook
from juse.web.teaching.pages import page_routes
from juse.web.teaching.practice_routes import practice_routes
from juse.web.teaching.progress import Progress


def install(app: Flask, house: House) -> None:
    notebook = Notebook(house.store)
    progress = Progress(house.store, notebook)
    coach = Coach(house.settings, progress)
    house.tables.observe(coach.observe)
    app.register_blueprint(page_routes(house, notebook, progress))
    app.register_blueprint(coach_routes(house, coach))
    app.register_blueprint(practice_routes(house, notebook, progress))
    app.register_blueprint(drill_routes(house, notebook, progress))
