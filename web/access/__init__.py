"""Who may see and do what: roles, join links, and the checks on every request and socket event."""

from juse.web.access.reception import Access, install
from juse.web.access.roles import Role, Visitor, needs, visitor
from juse.web.access.sockets import Sockets

__all__ = ["Access", "Role", "Sockets", "Visitor", "install", "needs", "visitor"]
