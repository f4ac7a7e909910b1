"""What a table's page asks of its coach."""

from dataclasses import replace

from flask import Blueprint, abort

from juse.referee import Card, SetupError, UnreadableError
from juse.referee.core.message import tr
from juse.web import Json
from juse.web.access.roles import Role, needs, visitor
from juse.web.live.table import LiveTable
from juse.web.routes.asker import player_name
from juse.web.routes.bodies import Whole, sent
from juse.web.services import Services
from juse.web.teaching.coach import Help

NO_COACH = "off"


def routes(services: Services) -> Blueprint:
    coach = services.coach
    blueprint = Blueprint("coach", __name__, url_prefix="/page/tables/<int:table_id>/coach")

    @blueprint.post("/level")
    @needs(Role.PLAYER)
    def set_level(table_id: int) -> Json:
        """A player chooses how much help they get. Only the referee says who is a learner."""
        table, level = services.tables.get(table_id), sent().get("level", str)
        name, learners = _own_name(services, table), table.settings.learners
        help_wanted = None if level == NO_COACH else sent().get("level", Help)
        wanted = learners | {name} if help_wanted else learners - {name}
        if wanted != learners:
            if visitor().role is not Role.REFEREE:
                abort(403)
            services.tables.change(table_id, replace(table.settings, learners=wanted))
        if help_wanted:
            with table.lock:
                coach.set_level(table, name, help_wanted)
        return {}

    @blueprint.post("/penalty")
    def set_penalty(table_id: int) -> Json:
        settings, penalty = services.tables.get(table_id).settings, sent().get("penalty", bool)
        services.tables.change(table_id, replace(settings, learner_penalty=penalty))
        return {}

    @blueprint.post("/hand")
    @needs(Role.PLAYER)
    def advise_on_hand(table_id: int) -> Json:
        table, codes = services.tables.get(table_id), sent().get("cards", tuple[str, ...])
        if (since := sent().get("since", Whole)) < 0:
            raise UnreadableError(
                tr("a hand is a list of cards, and how many were played before it")
            )
        with table.lock:
            return coach.advise_on_hand(
                table, _own_name(services, table), [*map(Card.parse, codes)], since
            )

    return blueprint


def _own_name(services: Services, table: LiveTable) -> str:
    """The player whom the request names: for anyone but the referee, the visitor themselves."""
    name, who = sent().get("name", str), visitor()
    if name not in table.players:
        raise SetupError(tr("nobody at this table has that name"), "players")
    if who.role is not Role.REFEREE and name != player_name(services, who):
        abort(403)
    return name
