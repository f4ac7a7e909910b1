"""The registry of games."""

from collections.abc import Mapping
from types import MappingProxyType

from ..core.game import Game
from .alte_jungfer import ALTE_JUNGFER
from .dozdakaan import DOZDAKAAN
from .juse import JUSE
from .muggins import MUGGINS
from .ti_vitti import TI_VITTI
from .totit import TOTIT

GAMES: Mapping[str, Game] = MappingProxyType(
    {game.name: game for game in (JUSE, DOZDAKAAN, ALTE_JUNGFER, TI_VITTI, MUGGINS, TOTIT)}
)
