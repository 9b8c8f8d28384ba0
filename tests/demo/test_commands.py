"""Commands typed on one line."""

import pytest
import pytest_asyncio

from demo.club import open_club
from demo.commands import Unreadable

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def window():
    async with open_club() as window:
        yield window


@pytest.mark.parametrize(
    ("line", "name", "options"),
    [
        ("/poker start betting:no-limit", "poker start", {"betting": "no-limit"}),
        ("/Poker  START 100 Odds: False", "poker start", {"stakes": 100, "odds": False}),
        ("/poker draw As 2d", "poker draw", {"discard": "As 2d"}),
        ("/poker draw discard:keep Ks Kd", "poker draw", {"discard": "keep Ks Kd"}),
        ("/poker raise 1,500", "poker raise", {"to": 1500}),
        ("/poker computer easy 2", "poker computer", {"level": "easy", "count": 2}),
        ("/leaderboard chips", "leaderboard", {"by": "chips"}),
        ("/leaderboard against computers this week", "leaderboard", {"by": "against computers", "period": "this week"}),
        ("/leaderboard period:all time by:chips", "leaderboard", {"by": "chips", "period": "all time"}),
    ],
)
async def test_a_line_is_read_as_the_manual_writes_it(window, line, name, options):
    assert window.commands.read(line) == (name, options)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/poker drw", "Did you mean /poker draw?"),
        ("/raise 65", "Did you mean /poker raise?"),
        ("/", "Type / to see them all."),
        ("/poker start bet:no-limit", "has no option called bet. Its options: stakes, "),
        ("/poker start betting:none", "betting takes fixed-limit or "),
        ("/poker start seats:", "Put a value after seats:"),
        ("/poker start seats:1", "seats must be at least 2."),
        ("/poker start seats:99", "seats must be at most 8."),
        ("/poker start seats:2 seats:3", "Give seats only once."),
        ("/poker raise 1,5", "to takes a whole number"),
        ("/poker fold now", "Type it alone."),
        ("/poker kick", "needs player."),
        ("/poker kick Bolt", "player takes Sam, not “Bolt”."),
    ],
)
async def test_a_mistake_is_answered_with_what_to_type(window, line, advice):
    with pytest.raises(Unreadable) as problem:
        window.commands.read(line)
    assert advice in str(problem.value)


async def test_suggestions_go_from_commands_to_options_to_choices(window):
    def lines(typed):
        return [each.line for each in window.commands.suggest(typed)]

    assert "/poker start " in lines("/sta")
    assert "/poker start betting:" in lines("/poker start ")
    assert "/poker start betting:no-limit " in lines("/poker start betting:")
    assert "/poker start betting:no-limit " in lines("/poker start no")
    assert not any("seats" in each.label for each in window.commands.suggest("/poker start seats:3 "))


async def test_every_command_and_every_option_of_the_bot_can_be_typed(window):
    suggest, defined = (
        window.commands.suggest,
        {f"/{each.qualified_name}": each for each in window.env.bot.tree.walk_commands()},
    )
    assert {each.label[1:] for each in suggest("/")} == set(window.viewers[0].available_commands(window.channel))
    for command in suggest("/"):
        line = command.line
        for option, parameter in zip(suggest(line), defined[command.label].parameters, strict=True):
            choices = [each.label for each in suggest(option.line) if each.label != option.label]
            line += f"{choices[0]} " if choices else f"{option.label}{parameter.min_value or 1} "
        assert await window.enter(line) is None, line
