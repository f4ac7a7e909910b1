"""What a table's page asks of its coach."""

from dataclasses import replace

from flask import Blueprint, abort

from juse.referee import Card, SetupError, UnreadableError
from juse.web import Json
from juse.web.access import Role, needs, visitor
from juse.web.fields import sent
from juse.web.house import House
from juse.web.tables import Table
from juse.web.teaching.coach import Coach, Help, link_seat

NO_COACH = "off"


def coach_routes(house: House, coach: Coach) -> Blueprint:
    routes = Blueprint("coach", __name__, url_prefix="/page/tables/<int:table_id>/coach")

    @routes.post("/level")
    @needs(Role.PLAYER)
    def set_level(table_id: int) -> Json:
        """A player chooses how much help they get. Only the referee says who is a learner."""
        table, level = house.tables.get(table_id), sent().get("level", str)
        name, learners = _own_name(table), table.settings.learners
        help_wanted = None if level == NO_COACH else sent().choice("level", Help)
        wanted = learners | {name} if help_wanted else learners - {name}
        if wanted != learners:
            if visitor().role is not Role.REFEREE:
                abort(403)
            house.tables.change(table_id, replace(table.settings, learners=wanted))
        if help_wanted:
            with table.lock:
                coach.set_level(table, name, help_wanted)
        return {}

    @routes.post("/penalty")
    def set_penalty(table_id: int) -> Json:
        settings, penalty = house.tables.get(table_id).settings, sent().get("penalty", bool)
        house.tables.change(table_id, replace(settings, learner_penalty=penalty))
        return {}

    @routes.post("/hand")
    @needs(Role.PLAYER)
    def advise_on_hand(table_id: int) -> Json:
        table, codes = house.tables.get(table_id), sent().texts("cards")
        if (since := sent().get("since", int)) < 0:
            raise UnreadableError("a hand is a list of cards, and how many were played before it")
        with table.lock:
            return coach.advise_on_hand(table, _own_name(table), [*map(Card.parse, codes)], since)

    return routes


def _own_name(table: Table) -> str:
    """The player whom the request names: for anyone but the referee, the visitor themselves."""
    name, who = sent().get("name", str), visitor()
    with table.lock:
        names = table.log.setup.players if table.log.setup else table.settings.names
    if name not in names:
        raise SetupError("nobody at this table has that name", "players")
    if who.role is not Role.REFEREE and link_seat(table, name) != who.seat:
        abort(403)
    return name
