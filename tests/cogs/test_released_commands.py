"""Every command and option of a released version still works. `1-commands.json` is what 0.1.0 sent to Discord."""

import json

from tests.sim import text
from tests.store.test_released import RELEASED

COMMANDS = json.loads((RELEASED / "1-commands.json").read_text(encoding="utf-8"))


def values(club, option):
    """Every choice, or each end of its range."""
    ends = [option[end] for end in ("least", "most") if end in option]
    kinds = {"boolean": [True, False], "user": [club.person("Ben")], "channel": [club.channel], "string": ["none"]}
    return option.get("choices") or kinds.get(option["type"], ends or [100])


async def test_each_is_accepted_with_each_of_its_values(club, admin):
    for command, options in COMMANDS.items():
        required = {name: values(club, option)[0] for name, option in options.items() if option.get("required")}
        opens = command in ("poker start", "poker tournament")
        if opens:
            await admin("give", player=club.person("Boss"), chips=10**9, reason="For the highest stakes")
        elif not club.state:
            await club.deal("Boss", "Ben")
        for given in [{}, *({name: value} for name, option in options.items() for value in values(club, option))]:
            answer = await club.slash("Boss", command, **required | given)
            assert text(answer.response), (command, given)
            if opens and given != {"ante": 1_000_000}:  # That was refused too, as it is over the stakes.
                assert not answer.ephemeral, text(answer.response)
                await club.slash("Boss", "poker stop")
