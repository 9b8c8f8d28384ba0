"""Buttons' ids outlive the process, so their form is fixed."""

import pytest

from bot.poker.refusal import Refusal
from bot.views import actions


@pytest.mark.parametrize(
    ("custom_id", "action"),
    [
        ("join:7", actions.Join(7)),
        ("bet:7:14:3:call", actions.Bet(7, 14, 3, "call")),
        ("bet:7:14:3:20", actions.Bet(7, 14, 3, "20")),
        ("mark:7:14:2:0:1", actions.Mark(7, 14, 2, False, 1)),
        ("draw:7:14::0", actions.Draw(7, 14, "")),
        ("draw:7:14:024:0", actions.Draw(7, 14, "024")),
        ("ranks:9:against computers:this week:-1", actions.Leaderboard(9, "against computers", "this week", -1)),
        ("prefer:dms:1", actions.Prefer("dms", True)),
        ("export", actions.ExportHands()),
    ],
)
def test_an_id_and_its_action_give_each_other(custom_id, action):
    assert (actions.decode(custom_id), actions.encode(action)) == (action, custom_id)


def test_an_id_that_lacks_the_newer_fields_takes_their_defaults():
    assert actions.decode("mark:7:14:2:1") == actions.Mark(7, 14, 2, True, 0)
    assert actions.decode("draw:7:14:") == actions.Draw(7, 14, "", 0)


@pytest.mark.parametrize("custom_id", ["", "past:1:0:older", "join", "join:x", "prefer:id = 1; --:1"])
def test_an_id_that_is_not_ours_is_refused(custom_id):
    with pytest.raises(Refusal, match="no longer works"):
        actions.decode(custom_id)
