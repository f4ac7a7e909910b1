import pytest

from tests.vision.table import Table


@pytest.fixture
def table():
    """After one round, in which A, B and C have discarded 2C, 5S and QD. The centre shows 7H."""
    table = Table()
    for player, card in zip("ABC", ("2C", "5S", "QD"), strict=True):
        table.play(player, card)
    return table
