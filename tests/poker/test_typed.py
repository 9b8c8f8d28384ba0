"""Discards as people type them."""

import pytest

from bot.poker.typed.discards import Ambiguous, read_discards
from bot.poker.typed.times import read_start
from tests.poker.kit import cards, refusal

HELD = cards("Ks Ad Td 7h 4s")


@pytest.mark.parametrize(
    "text",
    [
        "7h 4s",
        "7H 4S",
        "7h4s",
        "7h,4s",
        " 7h,  4s. ",
        "7h;4s",
        "7h/4s",
        "7h-4s",
        "7h+4s",
        "7h & 4s",
        "7h and 4s",
        "7 h 4 s",
        "[7h 4s]",
        "`7h` `4s`",
        "7♥ 4♠",
        "7♥\ufe0f 4♠\ufe0f",
        "7❤\ufe0f4♤",
        "7:hearts: 4:spades:",
        "7 of hearts and 4 of spades",
        "Seven of Hearts, four of spades",
        "7h\u00a04s",
        "７ｈ，４ｓ",
    ],
)
def test_cards_are_read_however_they_are_spelled_and_separated(text):
    assert read_discards(text, HELD) == ("7h", "4s")


@pytest.mark.parametrize("text", ["10d", "10D", "Td", "td", "10♦", "10 of diamonds", "ten of diamonds"])
def test_a_ten_is_10_or_t(text):
    assert read_discards(text, HELD) == ("Td",)


@pytest.mark.parametrize("text", ["ad ks", "AdKs", "ad and ks", "ace of diamonds and king of spades"])
def test_aces_and_court_cards_are_not_mistaken_for_words(text):
    assert read_discards(text, HELD) == ("Ad", "Ks")


@pytest.mark.parametrize("text", ["none", "None.", "pat", "PAT", "stand", "stand pat", "Stand-pat", "nothing", "0"])
def test_standing_pat_throws_nothing(text):
    assert read_discards(text, HELD) == ()


@pytest.mark.parametrize("text", ["all", " All "])
def test_all_throws_the_whole_hand(text):
    assert read_discards(text, HELD) == HELD


@pytest.mark.parametrize("text", ["3", "10", "1 2 3", "7,4", "135", "2 and 5"])
def test_bare_numbers_could_be_ranks_positions_or_a_count(text):
    assert "ranks, positions or a count" in refusal(read_discards, text, HELD, kind=Ambiguous)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "K",
        "7h 4",
        "7x",
        "1h",
        "11h",
        "hearts",
        "kings",
        "aces",
        "ace",
        "keep",
        "keep kings",
        "{cards}",
        "@everyone",
    ],
)
def test_anything_else_is_refused_with_an_example_rather_than_guessed_at(text):
    assert "like `7h 10d`" in refusal(read_discards, text, HELD)


def test_a_card_named_twice_is_refused():
    assert "`10♦` twice" in refusal(read_discards, "Td 10d", HELD)


@pytest.mark.parametrize(
    "text", ["keep Ks Ad 10d", "Keep: ks, ad, td", "hold K♠ A♦ 10♦", "all but ksadtd", "throw 7h 4s"]
)
def test_keep_names_the_cards_that_stay(text):
    assert read_discards(text, HELD) == ("7h", "4s")


def test_keeping_all_stands_pat_and_keeping_a_card_that_is_not_held_is_refused():
    assert [read_discards(text, HELD) for text in ("keep all", "keep pat", "keep none")] == [(), (), HELD]
    assert "don't hold `K♥`" in refusal(read_discards, "keep kh", HELD)


NOW = 1_800_000_000


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        *[(text, 120) for text in ("in 2h", "2h", " In 2 Hours. ", "+2h", "2 hrs from now", "in ２h", "in 120m")],
        *[(text, 90) for text in ("in 1h30", "in 1h 30m", "1.5h", "in 1 hour and 30 minutes", "90 mins")],
        ("in an hour", 60),
        ("in 1 week", 7 * 1440),
        ("in 14 days", 14 * 1440),
        (f"<t:{NOW + 600}>", 10),
        (f"<t:{NOW + 600}:F> ", 10),
        ("2027-01-15 10:00+01:00", 60),
        ("2027-01-15 09:00 UTC", 60),
    ],
)
def test_a_start_time_is_read_as_people_type_it(typed, minutes):
    assert read_start(typed, NOW) == NOW + 60 * minutes


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *[(text, "time zone") for text in ("20:00", "8pm", "tomorrow 8 p.m.", "2027-01-16 20:00", "20.00", "20h30")],
        *[(text, "can't read") for text in ("30", "soon", "in 2 months", "-2h", "2h ago")],
        (f"<t:{NOW - 1}>", "already passed"),
        ("in 0m", "already passed"),
        ("in 15d", "at most 14 days"),
    ],
)
def test_a_start_time_that_is_unclear_is_refused_with_the_cause(typed, why):
    assert why in refusal(read_start, typed, NOW)
