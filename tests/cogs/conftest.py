import logging

import pytest
import simcord.interactions

from tests import leaks
from tests.sim import open_club


@pytest.fixture
async def club(tmp_path, caplog):
    for package in ("bot", "cogs"):
        caplog.set_level(logging.DEBUG, package)
    async with open_club(tmp_path) as club:
        yield club
    records = caplog.get_records("call")
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []
    assert not leaks.cards_in("\n".join(record.getMessage() for record in records))


@pytest.fixture
def admin(club):
    club.person("Boss", manage_guild=True, manage_messages=True)
    return lambda command, **options: club.slash("Boss", f"poker-admin {command}", **options)


@pytest.fixture
def speaks(club, monkeypatch):
    """Sets someone's Discord language, which simcord has no option for."""
    locales, make = {}, simcord.interactions.base_payload

    def with_locale(*arguments, **named):
        record, payload = make(*arguments, **named)
        return record, payload | {"locale": locales.get(named["user_id"], "en-US")}

    monkeypatch.setattr(simcord.interactions, "base_payload", with_locale)
    return lambda name, locale: locales.update({club.person(name).id: locale})
