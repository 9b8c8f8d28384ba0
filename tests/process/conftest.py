import pytest

from tests.loopback import Loopback

pytest.register_assert_rewrite("tests.process.checks", "tests.process.house")


@pytest.fixture
def shards():
    return 1


@pytest.fixture
async def rig(shards):
    async with Loopback(shards=shards) as rig:
        yield rig


@pytest.fixture
async def house(rig, tmp_path):
    from tests.process.house import House  # After its assertions are registered.

    house = House(rig, tmp_path)
    yield house
    await house.close()
    print(house.bot.log)
