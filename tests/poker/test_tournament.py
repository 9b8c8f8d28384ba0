"""Tournaments. The entry is 100 and the first blinds are 10/20. Unequal stacks stand for play so far."""

import pytest

from bot.poker.hand.state import Phase
from bot.poker.refusal import Stale
from bot.poker.table.moves import BuyInFunds, Close, Deal, Ending, Join, Leave, Rebuy, SitOut, Stop
from bot.poker.tournament import deadlines, levels
from bot.poker.tournament.levels import BIG_BLINDS
from bot.poker.tournament.prizes import prizes
from tests.poker.contest import Contest
from tests.poker.kit import PAUSE, WALLET, A, B, C, D, E, F, G, did, person, refusal

DAY, IDLE = 86_400, 1800
GONE = Close(Ending.CHANNEL_LOST)
BEST_FIRST = [
    f"{rank}s {rank}h {rank}d {rank}c {kicker}"
    for rank, kicker in zip("AKQJT98", "2s 2h 2d 2c 3s 3h 3d".split(), strict=True)
]


def lobby(*players, **options):
    game = Contest(**options)
    for player in players[1:]:
        game.join(player)
    return game


def seated(stacks, entry=100):
    return Contest(stacks, entry=entry, betting="no-limit")


def all_in(game, *players):
    """Deal the first hand, best to A and worst to the button. These players go all-in and the rest fold."""
    game.deal(BEST_FIRST[: len(game.seated)])
    while game.hand.phase is Phase.FIRST_ROUND:
        actor = game.hand.actor
        game.play("fold" if actor.id not in players else "call" if game.hand.high > 20 and alone(game) else "all-in")
    return game.check_down()


def alone(game):
    hand = game.hand
    return all(p.folded or p.bet + p.stack <= hand.high for p in hand.players if p is not hand.actor)


def standings(game):
    """Each player's place and prize, once the wallets and the winnings are seen to agree with them."""
    tournament = game.tournament
    assert game.table.closed
    for finish in tournament.standings:
        player, net = finish.person.id, finish.prize - tournament.entry
        assert (game.wallet(player), game.change.nets[player], game.ledger["table", player]) == (WALLET + net, net, 0)
    assert [f.place for f in tournament.standings] == sorted(f.place for f in tournament.standings)
    return {finish.person.id: (finish.place, finish.prize) for finish in tournament.standings}


# The lobby.


@pytest.mark.parametrize("entry", [100, 0, WALLET])
def test_everyone_pays_the_entry_and_gets_the_same_stack(entry):
    game = lobby(A, B, entry=entry)
    assert [game.wallet(A), game.wallet(B)] == [WALLET - entry] * 2
    assert [seat.stack for seat in game.table.seats] == [1500] * 2


def test_a_wallet_short_of_the_entry_is_refused():
    assert (
        refusal(lobby(A).do, B, Join(BuyInFunds(person(B), 99, daily=1)))
        == "The entry is 100, and you have 99. Try /daily."
    )


def test_nobody_enters_twice_for_another_price_or_beyond_the_seats():
    assert refusal(lobby(A).join, A) == "You've already entered."
    assert "The entry here is 100" in refusal(lobby(A).join, B, 500)
    assert "full" in refusal(lobby(A, B, seats=2).wait(DAY - 1).join, C)


def test_leaving_before_the_start_refunds_the_entry():
    game = lobby(A, B, C).do(B, Leave())
    assert (game.seated, game.wallet(B), game.change.nets) == ([A, C], WALLET, {})
    assert [entrant.id for entrant in game.deal().tournament.entrants] == [A, C]


def test_the_lobby_waits_a_day_from_its_opening_and_then_refunds_everyone():
    game = lobby(A).wait(DAY / 2).join(B).wait(DAY / 2 - 1)
    assert (game.table.closed, game.hand) == (None, None)
    assert game.wait(1).table.closed
    assert (game.wallet(A), game.wallet(B), game.change.nets) == (WALLET, WALLET, {})


def test_an_outage_does_not_shorten_the_lobby():
    game = lobby(A, B).wait(60)
    assert deadlines.give_back(game.tournament, game.now, lost=30).deadline == game.tournament.deadline + 30


def test_it_starts_only_when_the_host_deals_even_with_every_seat_taken():
    game = lobby(A, B, seats=2).wait(IDLE)
    assert refusal(game.do, B, Deal()) == "Only Ana, or someone with Manage Messages, can start this tournament."
    assert game.deal().dealt_in == [A, B]


def test_one_entrant_cannot_start():
    assert "two players" in refusal(lobby(A).deal)


def test_if_the_host_leaves_the_lobby_another_entrant_can_start():
    assert lobby(A, B, C).do(A, Leave()).do(B, Deal()).dealt_in == [B, C]


def test_only_the_first_deal_pings_every_entrant():
    game = lobby(A, B).deal()
    assert game.table.summons == game.hand.number
    assert game.play("fold").wait(PAUSE).table.summons != game.hand.number


def test_there_is_no_late_entry_not_even_for_a_busted_player():
    game = all_in(seated([500] * 3), A, C)
    assert "no late entries" in refusal(game.join, D)
    assert "out of this tournament" in refusal(game.join, C)


def test_there_is_no_rebuy():
    for game in (lobby(A, B), lobby(A, B).deal()):
        assert refusal(game.do, A, Rebuy(game.funds(A), 100)) == "A tournament has no rebuys."
    assert refusal(game.do(A, Leave()).join, A, 100) == "A tournament has no rebuys."


# Play.


def test_tournament_chips_never_touch_wallets_or_winnings():
    game = all_in(seated([500] * 3), A, C)
    assert (game.table.seat(A).stack, game.change.transfers, game.change.nets) == (1020, [], {})
    assert game.change.record.tournament == game.table.id


def test_the_blinds_rise_after_a_set_number_of_hands():
    game, seen = seated([1500, 1500]), []
    for _ in range(7):
        tournament = game.deal().tournament
        seen.append((tournament.level, levels.hands_to_rise(tournament), did(game.hand, "big blind")[0][1]))
        game.play("fold")
    first, second, third = BIG_BLINDS[:3]
    assert seen == [(0, n, first) for n in (3, 2, 1)] + [(1, n, second) for n in (3, 2, 1)] + [(2, 3, third)]
    assert list(BIG_BLINDS) == sorted({*BIG_BLINDS})


def test_the_blinds_stay_at_the_last_level():
    tournament = lobby(A).tournament
    for _ in range(1000):
        tournament = levels.count_hand(tournament)
    assert (BIG_BLINDS[tournament.level], levels.is_last(tournament)) == (6000, True)


# Prizes and places.


@pytest.mark.parametrize(
    ("entrants", "paid"),
    [(2, [200]), (3, [300]), (4, [400]), (5, [325, 175]), (6, [390, 210]), (7, [350, 210, 140]), (8, [400, 240, 160])],
)
def test_the_prizes_are_all_the_entries_to_one_two_or_three_places(entrants, paid):
    assert prizes(100, entrants) == (*paid, *[0] * (entrants - len(paid)))


def test_odd_chips_go_to_first_place():
    assert prizes(1, 5) == (4, 1, 0, 0, 0)
    assert prizes(7, 7) == (26, 14, 9, 0, 0, 0, 0)


def test_it_ends_with_the_standings_the_prizes_count_as_winnings_and_the_table_closes():
    game = all_in(seated([500, 500]), A, B)
    assert standings(game) == {A: (1, 200), B: (2, 0)}
    assert game.change.nets == {A: 100, B: -100}
    assert "closed" in refusal(game.join, C, kind=Stale)


def test_a_free_tournament_has_standings_and_moves_no_chips():
    game = all_in(seated([500, 500], entry=0), A, B)
    assert (standings(game), game.change.transfers) == ({A: (1, 0), B: (2, 0)}, [])


def test_an_earlier_bust_ranks_lower_whatever_the_stacks():
    game = all_in(seated([900, 50, 800]), A, C)
    game.deal(BEST_FIRST[:2] if game.hand.players[1].id != A else BEST_FIRST[1::-1]).play("all-in, call").check_down()
    assert standings(game) == {A: (1, 300), B: (2, 0), C: (3, 0)}


def test_players_who_bust_in_one_hand_rank_by_the_stacks_they_began_it_with():
    game = all_in(seated([900, 100, 300, 400, 200]), A, B, C, D, E)
    assert standings(game) == {A: (1, 325), D: (2, 175), C: (3, 0), E: (4, 0), B: (5, 0)}


def test_equal_stacks_share_the_places_and_their_prizes():
    game = all_in(seated([900, 100, 300, 300, 200, 200, 400]), A, B, C, D, E, F, G)
    assert standings(game) == {A: (1, 350), G: (2, 210), C: (3, 70), D: (3, 70), E: (5, 0), F: (5, 0), B: (7, 0)}


def test_the_odd_chip_of_a_shared_prize_goes_to_first_place():
    game = all_in(seated([900, 300, 300, 100, 100]), A, B, C, D, E)
    assert standings(game) == {A: (1, 326), B: (2, 87), C: (2, 87), D: (4, 0), E: (4, 0)}


# The absent.


@pytest.mark.parametrize("away", [Leave(), SitOut()])
def test_an_absent_player_is_dealt_in_pays_blinds_and_is_folded_at_once(away):
    game = seated([500] * 3).deal().play("fold, fold").do(B, away).wait(PAUSE)
    assert (game.dealt_in, did(game.hand, "small blind")) == ([A, B, C], [(B, 10)])
    assert did(game.play("call").hand, "fold") == [(B, 0)]
    assert game.wallet(B) == WALLET - 100


def test_an_absent_player_checks_and_stands_pat_at_once_and_can_win():
    game = seated([500, 500]).deal(BEST_FIRST[:2]).do(A, Leave()).play("call, pat, check")
    assert game.hand.won(A) == 40


def test_leaving_on_ones_turn_folds_at_once_and_the_next_player_has_a_whole_clock():
    game = seated([500] * 3).deal().wait(30).do(C, Leave())
    assert (did(game.hand, "fold"), game.hand.actor.id, game.seconds_left) == ([(C, 0)], A, 45)


def test_join_brings_an_absent_player_back_free_even_during_a_hand():
    game = seated([500] * 3).deal().do(A, Leave()).join(A)
    assert game.change.transfers == []
    assert (game.play("call").hand.actor.id, game.seconds_left) == (A, 45)


def test_an_absent_player_keeps_the_seat_until_blinded_out():
    game = seated([100, 100]).deal().do(A, Leave())
    while not game.table.closed:
        game.play("all-in" if game.hand.phase is Phase.FIRST_ROUND else "pat") if game.table.live else game.tick()
    assert {finish.person.id for finish in game.tournament.standings} == {A, B}
    assert (game.table.closed, standings(game)) == (Ending.WON, {B: (1, 200), A: (2, 0)})


def test_with_everyone_absent_the_table_waits_until_someone_is_back():
    game = seated([500, 500]).deal().do(A, Leave()).do(B, Leave()).wait(IDLE - 1)
    assert (game.table.closed, game.table.live, game.hand.number) == (None, None, 1)
    assert game.join(B).wait(PAUSE).hand.number == 2


def test_with_everyone_absent_the_table_is_abandoned_once_idle():
    game = seated([490, 510]).deal().do(A, Leave()).do(B, Leave()).wait(IDLE)
    assert standings(game) == {A: (1, 100), B: (1, 100)}


def test_players_who_keep_timing_out_become_absent_and_the_table_is_abandoned():
    game = lobby(A, B, C).deal().wait(2 * IDLE)
    assert sum(prize for _, prize in standings(game).values()) == 300


# Early ends.


def test_the_host_can_stop_the_lobby_and_everyone_is_refunded():
    game = lobby(A, B)
    assert refusal(game.do, B, Stop()).startswith("Only Ana")
    assert game.do(A, Stop()).table.closed
    assert (game.wallet(A), game.wallet(B), game.tournament.standings) == (WALLET, WALLET, ())


@pytest.mark.parametrize("player", [A, B, None])
def test_once_it_has_started_only_someone_with_manage_messages_can_stop_it(player):
    game = lobby(A, B).deal().play("fold")
    assert "only someone with Manage Messages" in refusal(game.do, player, Stop())
    assert game.do(player, Stop(moderator=True)).table.closed


def test_a_stop_lets_the_hand_finish_and_shares_the_prize_by_stack():
    game = seated([740, 260]).deal().do(None, Stop(moderator=True))
    assert not game.table.closed
    assert standings(game.play("fold")) == {A: (1, 150), B: (2, 50)}


def test_each_survivor_gets_the_prize_for_the_next_place_to_bust_and_the_rest_goes_by_stack():
    game = all_in(seated([200, 320, 200, 40, 60, 80, 100]), A, D, E, F, G)
    assert [seat.stack for seat in game.table.seats] == [500, 300, 200]
    paid = standings(game.do(None, Stop(moderator=True)))
    assert [paid[player] for player in (A, B, C, G)] == [(1, 140 + 140), (2, 140 + 84), (3, 140 + 56), (4, 0)]


def test_a_player_who_busted_in_the_money_keeps_that_prize_at_an_early_end():
    game = all_in(seated([250, 270, 200, 40, 60, 80, 100]), A, C, D, E, F, G).do(None, GONE)
    assert [standings(game)[player] for player in (A, B, C)] == [(1, 210 + 105), (2, 210 + 35), (3, 140)]


def test_a_void_hand_counts_as_never_dealt_and_odd_chips_go_to_the_biggest_stack():
    game = seated([100, 400, 200]).deal().play("all-in, call").do(None, GONE)
    assert standings(game) == {B: (1, 171 + 2), C: (2, 85), A: (3, 42)}


def test_a_void_first_hand_gives_everyone_their_entry_back():
    game = lobby(A, B, C, D, E).deal().play("raise, fold").do(None, GONE)
    assert standings(game) == dict.fromkeys((A, B, C, D, E), (1, 100))


def test_closing_a_tournament_that_has_ended_pays_nothing_more():
    game = all_in(seated([500, 500]), A, B)
    assert "closed" in refusal(game.do, None, GONE, kind=Stale)
