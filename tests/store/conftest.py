import pytest

from bot.store.database import open_database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "chips #1?.db"


@pytest.fixture
async def db(path):
    async with open_database(path) as db:
        yield db
