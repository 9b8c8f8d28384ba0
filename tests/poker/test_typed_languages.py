"""Bets, discards and start times in the players' own languages."""

import pytest

from bot.language import LANGUAGES, speaking
from bot.poker.hand.betting import legal
from bot.poker.hand.moves import AllIn, Raise
from bot.poker.refusal import Refusal
from bot.poker.typed.amounts import read_amount
from bot.poker.typed.discards import Ambiguous, read_discards
from bot.poker.typed.times import read_start
from tests.poker.kit import cards, dealt

OPTIONS = legal(dealt([10**7] * 2, betting="no-limit"))
HELD = cards("As Kh Qc 7d 4s")
POT, HALF = Raise(OPTIONS.pot), Raise(OPTIONS.half_pot)

# For each: its ways to write 1,500, the pot, half of it and all-in.
AMOUNTS = {
    "es": (["1.500", "1 500", "1,5 mil", "subir a 1.500"], "bote", "medio bote", "todo"),
    "pt_BR": (["1.500", "1,5 mil", "1500 fichas"], "pote", "metade", "tudo"),
    "fr": (["1 500", "1\u202f500", "1.500", "1,5k"], "le pot", "moitié", "tapis"),
    "de": (["1.500", "1'500", "1,5k"], "Pott", "halber Pot", "alles"),
    "ru": (["1 500", "1,5к", "1,5 тыс"], "банк", "половина", "ва-банк"),
    "tr": (["1.500", "1,5 bin"], "pot", "YARIM", "rest"),
    "ja": (["１５００", "１，５００", "1.5千"], "ポット", "ハーフ", "オールイン"),
}
# Its ways to throw the king of hearts and the seven of diamonds, to throw nothing, and to throw everything.
DISCARDS = {
    "es": (
        ["rey de corazones y 7 de diamantes", "me quedo as de picas, dama de treboles, 4 de picas"],
        "ninguna",
        "todas",
    ),
    "pt_BR": (["rei de copas e sete de ouros", "manter A♠ Q♣ 4♠"], "nenhuma", "todas"),
    "fr": (
        ["roi de cœur et 7 de carreau", "Roi coeur, 7 carreau", "garder as de pique Q♣ 4♠", "garder As Qc 4s"],
        "aucune",
        "toutes",
    ),
    "de": (["Herz König und Karo 7", "Herz-König, 7 Karo", "Pik Ass, Kreuz Dame, Pik 4 behalten"], "keine", "alle"),
    "ru": (["король червей и 7 бубен", "К♥ 7♦", "оставить туз пик, дама треф, 4 пик"], "ничего", "все"),
    "tr": (["kupa papaz ve karo 7", "maça as, sinek kız, maça 4 tut"], "hiçbiri", "hepsi"),
    "ja": (["ハートのKとダイヤの７", "ハートのキング、ダイヤの7を捨てる", "A♠ Q♣ 4♠を残す"], "なし", "全部"),
}
IN_90_MINUTES = {
    "es": "en una hora y 30 minutos",
    "pt_BR": "daqui a 1h30",
    "fr": "dans 1h30",
    "de": "in 1,5 Stunden",
    "ru": "через 90 минут",
    "tr": "90 dakika sonra",
    "ja": "１時間30分後",
}


@pytest.mark.parametrize("spoken", AMOUNTS)
def test_a_bet_is_read_in_the_players_language(spoken):
    numbers, *named = AMOUNTS[spoken]
    with speaking(spoken):
        assert [read_amount(text, OPTIONS) for text in numbers] == [Raise(1500)] * len(numbers)
        assert [read_amount(text, OPTIONS) for text in named] == [POT, HALF, AllIn()]


@pytest.mark.parametrize("spoken", DISCARDS)
def test_discards_and_start_times_are_read_in_the_players_language(spoken):
    two, nothing, everything = DISCARDS[spoken]
    with speaking(spoken):
        assert [read_discards(text, HELD) for text in two] == [("Kh", "7d")] * len(two)
        assert (read_discards(nothing, HELD), read_discards(everything, HELD)) == ((), HELD)
        assert read_start(IN_90_MINUTES[spoken], 0) == 5400


@pytest.mark.parametrize("spoken", LANGUAGES)
def test_english_always_works(spoken):
    bets = {
        "1,500": Raise(1500),
        "raise to 1.5k chips": Raise(1500),
        "half the pot": HALF,
        "All-in": AllIn(),
        "pot": POT,
    }
    draws = {"Kh 7d": ("Kh", "7d"), "keep As Qc 4s": ("Kh", "7d"), "as": ("As",), "none": (), "ace of spades": ("As",)}
    with speaking(spoken):
        assert {text: read_amount(text, OPTIONS) for text in bets} == bets
        assert {text: read_discards(text, HELD) for text in draws} == draws
        assert [read_start(text, 0) for text in ("in 2h", "in 2 hours", "in an hour", "90m")] == [
            7200,
            7200,
            3600,
            5400,
        ]


@pytest.mark.parametrize("spoken", LANGUAGES)
@pytest.mark.parametrize("text", ["1,5", "1.5", "25,00", "1.500,5", "1,500.000", "1万5", "1k5", "10²", "2 3", "1.500k"])
def test_an_amount_that_could_be_misread_is_refused(spoken, text):
    with speaking(spoken), pytest.raises(Refusal):
        read_amount(text, OPTIONS)


def test_what_is_ambiguous_only_in_some_languages_is_refused_there():
    for spoken, text in [("es", "2m"), ("pt_BR", "2m"), ("es", "20 a 100"), ("ja", "1.500")]:
        with speaking(spoken), pytest.raises(Refusal):
            read_amount(text, OPTIONS)
    with speaking("ja"):
        assert [read_amount(text, OPTIONS).to for text in ("2万", "1万5千", "1万5000", "2m")] == [
            20_000,
            15_000,
            15_000,
            2_000_000,
        ]
    with speaking("fr"), pytest.raises(Refusal):
        read_start("20h30", 0)
    for spoken, text in [("es", "7c"), ("fr", "7c"), ("tr", "7s"), ("tr", "servi, kalsın"), ("de", "keine behalten")]:
        with speaking(spoken), pytest.raises(Ambiguous):
            read_discards(text, cards("7s 7h 7c Kd 2d"))


def test_a_word_for_ace_that_is_also_the_ace_of_spades_is_refused_from_someone_with_another():
    held = cards("As Ah 9c 7d 4s")
    with speaking("fr"):
        assert (read_discards("as de pique", held), read_discards("As 7d", held)) == (("As",), ("As", "7d"))
        with pytest.raises(Ambiguous):
            read_discards("garde l'as", held)
