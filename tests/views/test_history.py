"""Across random hands, no viewer's history, export or statistics has a card that they could not see."""

from random import Random

import pytest

from bot.computer.skills import decide
from bot.exports import ledger, pokerstars
from bot.poker.hand.cards import label
from bot.poker.hand.moves import Draw
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Phase
from bot.poker.table.moves import Deal, Join, Show
from bot.poker.table.state import Table, public
from bot.store import history, stats
from bot.store.database import open_database
from bot.store.wallets import GuildUser
from bot.views import history as views
from bot.views.stats import stats as stats_view
from tests import leaks
from tests.poker import pokerstars as reader
from tests.services import BareTables

NAMES = ["Seat 1: x (5 in chips)", "*** SUMMARY ***", "a: folds\nb", "Twin", "Twin", "🃏", "PokerStars", "Dealt to [x]"]
GAMES = [
    Rules(),
    Rules(betting="no-limit"),
    Rules(betting="pot-limit", ante=3),
    Rules(ante=2, openers=True),
    Rules(betting="no-limit", game_name="deuce-to-seven"),
    Rules(game_name="deuce-to-seven", draws=3),
]


async def play(db, rules, random, hands):
    tables = BareTables(db, 1e9, lambda cards: tuple(random.sample(cards, len(cards))))
    people = [GuildUser(1, user, name) for user, name in enumerate(NAMES, start=1)]
    await tables.start(Table(1, 1, 1, rules), people[0], 50)
    for person in people[1:]:
        await tables.buy_in(1, person, Join, random.randrange(50, 200))
    while tables[1].played < hands and len(tables[1].ready) > 1:
        await tables.play(1, tables[1].host, Deal())
        while hand := tables[1].live:
            holding = hand.secrets.holdings[hand.turn]
            move = decide(random.choice(["easy", "normal"]), public(tables[1]).hand, holding, random)
            if hand.phase is Phase.DRAW and random.random() < 0.3:
                move = Draw(holding.cards)
            await tables.play(1, hand.actor.id, move)
        if (winner := tables[1].hand.may_show) and random.random() < 0.5:
            await tables.play(1, winner, Show())
    return [await history.hand(db, 1, number + 1) for number in range(tables[1].played)]


@pytest.fixture(params=range(len(GAMES)))
async def club(request, tmp_path):
    async with open_database(tmp_path / "club.db") as db:
        yield db, await play(db, GAMES[request.param], Random(request.param), hands=25)


async def test_no_viewer_is_shown_a_hidden_card(club):
    db, hands = club
    for past in hands:
        assert leaks.cards_in(
            "\n".join(block for part in views.public(past) for block in part.blocks)
        ) == leaks.allowed(past.record, None)
        for viewer in (None, *range(1, 9)):
            told = "\n".join(views.private(past, viewer, 0, None, None).blocks)
            assert leaks.cards_in(told) == leaks.allowed(past.record, viewer)
        for part in past.record.players:
            assert leaks.cards_in(pokerstars.export(past, part.player)) == leaks.allowed(past.record, part.player)
    for player in range(1, 9):
        shown = [set(map(label, s.cards)) for past in hands for s in past.record.shown if s.player == player]
        assert leaks.cards_in(str(stats_view("x", await stats.stats(db, player)))) in (shown or [set()])
    sheet = "".join([ledger.rows(entries) async for entries in history.ledger(db, 1)])
    assert "lost" in sheet and not leaks.cards_in(sheet)


async def test_the_export_reads_back_whatever_people_are_called(club):
    db, hands = club
    for player in range(1, 9):
        text = "".join(
            [pokerstars.export(past, player) async for some in history.hands_of(db, 1, player) for past in some]
        )
        mine = [past.record for past in hands if any(part.player == player for part in past.record.players)]
        for read, record in zip(reader.read(text), mine, strict=True):
            names = {seat.number: seat.name for seat in read.seats}
            name = {part.player: names[part.seat] for part in record.players}
            [own] = [part for part in record.players if part.player == player]
            assert len(set(name.values())) == len(record.players) and read.button == record.players[-1].seat
            assert [(a.name, a.verb, a.amount, a.all_in) for a in read.actions] == [
                (name[event.player], event.verb, event.amount, event.all_in) for event in record.log
            ]
            assert reader.GAMES[read.game] == (record.rules.game_name, record.rules.draws)
            winners = [part for part in record.players if any(part.player in pot.shares for pot in record.pots)]
            assert read.collected == {name[part.player]: part.won for part in winners}
            assert read.pots == ([pot.chips for pot in record.pots] or [read.total])
            assert (read.dealt, read.drawn.get(name[player], ())) == ({name[player]: record.dealt(own)}, own.fresh)


async def test_statistics_agree_with_the_hands(club):
    db, hands = club
    for player in range(1, 9):
        parts = [(past.record, part) for past in hands for part in past.record.players if part.player == player]
        downs = [part for record, part in parts if len(record.shown) > 1 and player in [s.player for s in record.shown]]
        figures = await stats.stats(db, player)
        assert (figures.hands, figures.showdowns) == (len(parts), len(downs))
        assert figures.showdowns_won == sum(part.won > 0 for part in downs)
        assert figures.biggest_pot == max(part.won for _, part in parts)
        assert figures.big_blinds * 10 == pytest.approx(figures.winnings) == figures.curve[-1][1]
