from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageColor

from bot.poker.hand.cards import DECK
from bot.poker.hand.games import GAMES, HIGH
from bot.views.art.canvas import CORAL, GOLD, GREEN_FELT, INKS, PAPER, SHADED, WILD
from bot.views.art.chart import chart, day, short, ticks
from bot.views.art.deck import LARGE, SMALL, prepare, sprite
from bot.views.art.hand import hand as draw_hand
from bot.views.art.lettering import drawable, fit, font, legible
from bot.views.art.rankings import rankings
from bot.views.art.showdown import Row
from bot.views.art.showdown import showdown as draw_showdown
from bot.views.games import describe
from bot.views.help import rankings as rankings_screen

NOON = 1_760_011_200


def held(text):
    return tuple(text.split())


def row(name="Ana", cards="Ks Kh 4d 4c 9s", won=0):
    return Row(name, held(cards), describe(held(cards), HIGH), f"wins {won:,}" if won else "")


def hand(cards, fresh, game=HIGH):
    return draw_hand(cards, fresh, game, GREEN_FELT)


def showdown(rows):
    return draw_showdown(rows, HIGH, GREEN_FELT)


def opened(picture):
    image = Image.open(BytesIO(picture))
    assert (image.format, image.mode) == ("PNG", "P")
    return image.convert("RGB")


def area(picture, colour):
    return sum(count for count, rgb in opened(picture).getcolors() if rgb == ImageColor.getrgb(colour))


def test_every_card_looks_different():
    assert len({hand((card,) * 5, ()) for card in DECK}) == 52


@pytest.mark.parametrize("suit", INKS)
def test_each_suit_has_a_colour_of_its_own(suit):
    picture = hand(tuple(rank + suit for rank in "AJ852"), ())
    assert [other for other, ink in INKS.items() if area(picture, ink)] == [suit]


def test_a_hand_is_wide_and_a_small_file():
    picture = hand(DECK[-5:], DECK[-3:])
    assert opened(picture).width >= 3 * opened(picture).height
    assert len(picture) < 10_000


def test_only_wild_cards_are_on_gold_paper():
    cards = held("2s 2h Kd 9c 4s")
    assert area(hand(cards, (), GAMES["deuces-wild"]), WILD) > 0 == area(hand(cards, ()), WILD)


def test_only_new_cards_are_tagged():
    tags = [area(hand(DECK[:5], DECK[:drawn]), GOLD) for drawn in range(6)]
    assert tags[1] > 0
    assert tags == [tags[1] * drawn for drawn in range(6)]


@pytest.mark.parametrize(
    ("cards", "made"),
    [
        ("3h Qc Ah 9s 6d", "Ah"),
        ("Ts Ac Th 6d 3s", "Ts Th"),
        ("Js Jh 4d 4c As", "Js Jh 4d 4c"),
        ("Qs Qh Qd Qc 4d", "Qs Qh Qd Qc"),
        ("5c 4d 3s 2h Ac", "5c 4d 3s 2h Ac"),
        ("8s 8h 8c Kd Kc", "8s 8h 8c Kd Kc"),
    ],
)
def test_kickers_do_not_make_a_hand(cards, made):
    assert HIGH.making(held(cards)) == held(made)


def test_only_winners_stand_out():
    lost, won = showdown((row(), row())), showdown((row(won=20), row()))
    assert area(lost, GOLD) == area(lost, PAPER) == 0
    assert area(won, GOLD) and area(won, PAPER)


def test_a_kicker_stands_out_when_it_decided_the_pot():
    def shade_on_winner(loser):
        winner = opened(showdown((row(won=20), row(cards=loser)))).crop((0, 0, 640, 250))
        return ImageColor.getrgb(SHADED) in [rgb for _, rgb in winner.getcolors()]

    assert shade_on_winner("Qs Qd Th 7c 2d")
    assert not shade_on_winner("Kd Kc 4s 4h 8s")


@pytest.mark.parametrize("players", range(2, 9))
def test_a_showdown_is_never_much_taller_than_wide(players):
    image = opened(showdown((row(won=5),) * players))
    assert image.height <= 1.25 * image.width


@pytest.mark.parametrize("name", ["Zoë O'Neil", "Дмитрий", "Їжак", "Αλέξανδρος", "Nguyễn", "Łukasz_99"])
def test_latin_greek_and_cyrillic_names_are_spelled(name):
    assert legible(name) == name


@pytest.mark.parametrize("name", ["محمد", "שרה", "山田 太郎", "Ana 山田", "नमस्ते", "🎉🎉", "\u3164", ""])
def test_a_name_that_cannot_be_spelled_is_left_out(name):
    assert legible(name) == ""
    assert showdown((row(name), row())) == showdown((row(""), row()))


@pytest.mark.parametrize("name", ["🔥𝓩𝓸ë🔥", "Zoe\u0308", "\u202eZoë\n", "Z\u0336o\u0336ë ❤\ufe0f", "Zoë\ud800"])
def test_decoration_is_dropped_from_a_name(name):
    assert legible(name) == "Zoë"


def test_a_computer_does_not_look_like_a_person_of_the_same_name():
    assert legible("🤖 Bolt") == "Bolt"
    assert showdown((row("🤖 Bolt"), row())) != showdown((row("Bolt"), row()))


@settings(deadline=None, max_examples=50)
@given(st.text(max_size=32) | st.just("W" * 32), st.integers(1, 10**12))
def test_no_name_covers_the_cards(name, won):
    named, nameless = (opened(showdown((row(text, won=won),) * 4)) for text in (name, ""))
    _, _, right, _ = ImageChops.difference(named, nameless).getbbox() or (0, 0, 0, 0)
    assert right < named.width - SMALL.span - 14


def test_long_text_is_cut_to_fit():
    text, size = fit("W" * 32, 28, 200)
    assert text.endswith("W…")
    assert font(size).getlength(text) <= 200


def test_the_rankings_set_kickers_apart():
    picture = rankings(*rankings_screen(HIGH).picture.arguments)
    assert area(picture, PAPER) > area(picture, SHADED) > 0


@pytest.mark.parametrize(
    "points",
    [
        [(NOON, 0)],
        [(NOON, -1)],
        [(NOON, 5), (NOON, 5)],
        [(NOON, 0), (NOON + 10**6, 0)],
        [(NOON, 9 * 10**18), (NOON + 1, -3 * 10**9)],
        [(NOON + 3600 * hour, hour * 37 % 101 - 20) for hour in range(200)],
    ],
)
def test_a_chart_draws_its_line_in_the_colour_of_the_result(points):
    picture = chart(tuple(points))
    behind = points[-1][1] < 0
    assert (area(picture, CORAL) > 100, area(picture, GOLD) > 100) == (behind, not behind)


@given(st.lists(st.integers(-(2**63), 2**63), min_size=1))
def test_a_few_readable_ticks_take_in_zero_and_every_total(totals):
    marks = ticks(min(totals), max(totals))
    assert 0 in marks and marks[0] <= min(totals) and max(totals) <= marks[-1]
    assert 2 <= len(set(map(short, marks))) == len(marks) <= 6
    assert all(map(drawable, "".join(map(short, marks))))


def test_labels_are_short_and_dates_are_utc():
    assert [short(number) for number in (0, 500, -1500, 2 * 10**9)] == ["0", "+500", "–1.5K", "+2B"]
    assert [day(86_399), day(86_400)] == ["1 Jan 1970", "2 Jan 1970"]


def test_preparing_leaves_no_sprite_to_draw():
    sprite.cache_clear()
    prepare()
    drawn = sprite.cache_info().misses
    hand(DECK[:5], DECK[:2])
    showdown((row(won=1), row()) * 4)
    assert sprite.cache_info().misses == drawn
    assert drawn * LARGE.width * LARGE.height < 8_000_000


def test_threads_draw_the_same_pictures():
    tables = [(row(f"Player {number}", won=number), row()) for number in range(24)]
    sprite.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(showdown, tables)) == list(map(showdown, tables))
