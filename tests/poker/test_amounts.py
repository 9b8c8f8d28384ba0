"""Bets as people type them. Here a no-limit player with 2,000,000 faces a bet of 100 into a pot of 30."""

import pytest

from bot.poker.hand import betting
from bot.poker.hand.play import act
from bot.poker.typed.amounts import read_amount
from tests.poker.kit import after_the_draw, dealt, play, refusal

STACK = 2_000_000
HAND = play(after_the_draw([STACK] * 3, betting="no-limit"), "bet 100")
RANGE = "You can fold, call 100, or raise to anything from 200 to 2,000,000."

READINGS = {
    1500: "1500|1,500|1 500|1\u00a0500|1\u202f500|1'500|1’500|1_500|  1500 |01500|１５００|١٥٠٠|1500.00|1500.|1500!"
    "|1.5k|1.5K|1,5k|1.5 k|1.50k|$1,500|€ 1 500|£1.5k|1500 chips|bet 1500|raise 1500|Raise to 1,500|to 1500",
    500: ".5k|0.5k|500",
    1250: "1.25k",
    2000: "2k|2 K",
    1_500_000: "1.5m|1,500,000|1 500 000|1.500.000|1500k",
    100 + 230: "pot|POT|Pot!|the pot|full pot|bet pot|bet the pot|raise pot",
    100 + 115: "half|Half|half pot|half-pot|half the pot|1/2 pot|½ pot",
    200: "min|200",
    STACK: "all in|ALL IN|all-in|allin|All in!|ALL IN!!!|all|shove|max|2m",
}


def typed(text, hand=HAND):
    """What the player has put in after typing this."""
    return act(hand, hand.actor.id, read_amount(text, betting.legal(hand)), tuple).log[len(hand.log)].amount


@pytest.mark.parametrize(("text", "chips"), [(text, n) for n, texts in READINGS.items() for text in texts.split("|")])
def test_an_amount_is_read_as_it_was_meant(text, chips):
    assert typed(text) == chips


@pytest.mark.parametrize(
    "text", ["1.500", "1.500k", "1,500k", "250.5", "2,50", "1,50,0", "1500,000", "250,00", "250,0"]
)
def test_an_amount_that_could_be_a_fraction_or_thousands_is_refused_with_the_legal_range(text):
    assert refusal(typed, text) == f"That could be a fraction or thousands. Type plain digits. {RANGE}"


@pytest.mark.parametrize(
    "text",
    "| |-500|+500|500 600 7|15 00|200-300|raise by 500|1e3|0x200|nan|k|2kk|50%|500²"
    "|3x|2 pot|12 pot|3/4 pot|not all in|fold|call|lots|{}|@everyone|🃏".split("|"),
)
def test_anything_else_is_refused_with_what_to_type_and_the_legal_range(text):
    assert refusal(typed, text) == f"Type a number of chips, `pot`, `half` or `all in`. {RANGE}"


@pytest.mark.parametrize("text", ["0", "100", "199", "0.1k", "2,000,001", "2.01m", "9" * 40])
def test_an_illegal_amount_is_refused_with_the_legal_range_and_not_rounded_to_a_legal_one(text):
    assert refusal(typed, text) == f"That amount isn't allowed. {RANGE}"


@pytest.mark.parametrize("text", ["pot", "half"])
def test_a_share_of_the_pot_that_the_stack_cannot_cover_is_refused(text):
    hand = after_the_draw([12, 100, 100], betting="no-limit")
    assert refusal(typed, text, hand) == "That amount isn't allowed. You can check, or bet anything from 10 to 12."


def test_half_a_pot_that_is_under_the_least_bet_is_refused():
    assert refusal(typed, "half", dealt([100, 100], ante=5, betting="no-limit")).endswith("bet anything from 10 to 95.")


def test_in_pot_limit_the_most_is_the_pot_and_all_in_is_too_much():
    hand = dealt([9000] * 3, stakes=200, betting="pot-limit")
    assert typed("pot", hand) == typed("max", hand) == 700
    assert refusal(typed, "all in", hand) == (
        "The limit doesn't allow all your chips. You can fold, call 200, or raise to anything from 400 to 700."
    )


def test_with_no_raise_to_make_all_in_is_a_call():
    hand = play(after_the_draw([500, 80], betting="no-limit"), "bet 100")
    assert typed("all in", hand) == 80
    assert refusal(typed, "min", hand).endswith("You can fold, or call 80.")
