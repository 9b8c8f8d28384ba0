"""Two and three draws, four to an ace, and changing the rules between hands."""

from random import Random

import pytest

from bot.poker.hand.cards import DECK
from bot.poker.hand.moves import Confirm, Draw, Mark
from bot.poker.hand.play import act
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Phase
from bot.poker.refusal import Stale
from bot.poker.table.moves import ChangeRules, SitOut
from bot.poker.table.record import record
from tests.poker.contest import Contest
from tests.poker.kit import PAUSE, A, B, C, Game, at_the_draw, button, cards, did, held, legal, passive, play, refusal


@pytest.mark.parametrize(("draws", "bets"), [(1, [20]), (2, [10, 20]), (3, [10, 20, 20])])
def test_each_draw_has_a_round_after_it_and_the_limit_doubles_on_time(draws, bets):
    hand = at_the_draw([400] * 3, draws=draws)
    for bet in bets:
        hand = play(hand, "pat, draw 1, pat")
        assert (hand.actor.id, legal(hand)) == (A, ["check", f"bet {bet}"])
        hand = play(hand, "check, check, check")
    assert hand.over and [player.drew for player in hand.players] == [(0,) * draws, (1,) * draws, (0,) * draws]


def test_players_who_are_all_in_still_have_every_draw():
    hand = play(at_the_draw([10, 10], draws=3), "draw 2, pat, draw 1, pat, pat, draw 5")
    assert hand.over and [len(stage) for stage in record(hand).stages()][1:] == [2, 0, 2, 0, 2]


@pytest.mark.parametrize("last_card", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_eight_players_can_draw_five_three_times(seed, last_card):
    random, hand = Random(seed), at_the_draw([400] * 8, draws=3, last_card=last_card)
    seen = {player.id: [held(hand, player.id)] for player in hand.players}
    while not hand.over:
        player, drawing = hand.actor.id, hand.phase is Phase.DRAW
        hand = play(hand, "draw 5" if drawing else "check", lambda cards: tuple(random.sample(cards, len(cards))))
        hands = [holding.cards for holding in hand.secrets.holdings]
        assert {*map(len, hands)} == {5} and sorted(sum(hands, hand.secrets.deck + hand.secrets.muck)) == sorted(DECK)
        if drawing:
            assert {*held(hand, player)}.isdisjoint(seen[player][-1])
            seen[player].append(held(hand, player))
    past = record(hand)
    for part in past.players:
        assert [past.dealt(part), *(hand.rules.game.arrange(e.fresh) for e in past.exchanges(part))] == seen[
            part.player
        ]


@pytest.mark.parametrize("second_tap", [Confirm((), 0), Mark(0, True, 0)])
def test_a_second_tap_does_not_reach_the_next_draw(second_tap):
    hand = act(at_the_draw([400, 400], draws=2), A, Confirm((), 0), tuple)
    assert "already made that draw" in refusal(act, hand, A, second_tap, tuple, kind=Stale)


def test_the_next_draw_can_be_queued_straight_after_the_last():
    hand = play(at_the_draw([400, 400], draws=2), "pat")
    for tap in (Mark(0, True, draw=1), Mark(1, True, draw=1), Confirm((0, 1), draw=1)):
        hand = act(hand, A, tap, tuple)
    hand = play(hand, "pat")
    assert hand.phase is Phase.LATER_ROUND
    hand = play(hand, "check, check")
    assert (did(hand, "draw"), hand.actor.id) == ([(A, 0), (B, 0), (A, 2)], B)


@pytest.mark.parametrize(
    ("game", "kept", "allowed"),
    [
        ("high", "As", True),
        ("high", "Kd 9h", True),
        ("high", "Kd", False),
        ("high", "2c", False),
        ("high", "", False),
        ("deuces-wild", "2c", True),
        ("deuces-wild", "As", True),
        ("ace-to-five", "As", True),
        ("ace-to-five", "2c", False),
    ],
)
def test_four_cards_may_go_only_beside_an_ace_or_a_wild_card(game, kept, allowed):
    hand = at_the_draw([400, 400], ["As Kd 9h 5s 2c"], game_name=game, most_drawn=3, four_to_an_ace=True)
    move = Draw(tuple(card for card in held(hand, A) if card not in cards(kept)))
    if allowed:
        assert did(act(hand, A, move, tuple), "draw") == [(A, len(move.discards))]
    else:
        assert "or 4 if you keep an ace" in refusal(act, hand, A, move, tuple)


def test_the_rulings_exclude_two_combinations():
    for game in ("deuces-wild", "ace-to-five", "deuce-to-seven"):
        assert "Jacks or better needs" in refusal(lambda game=game: Rules(ante=2, openers=True, game_name=game))
    assert "ace is the worst card" in refusal(lambda: Rules(four_to_an_ace=True, game_name="deuce-to-seven"))


def test_new_rules_wait_for_the_next_hand_and_add_up():
    game = Game([400] * 3).deal().do(A, ChangeRules({"game_name": "ace-to-five"})).do(A, ChangeRules({"draws": 2}))
    assert game.check_down().hand.rules == game.change.record.rules == Rules()
    assert game.wait(PAUSE).hand.rules == game.table.rules == Rules(game_name="ace-to-five", draws=2)


def test_the_blinds_are_both_posted_after_antes_and_the_button_moves_on():
    game = Game([400] * 4, ante=2).deal().do(A, ChangeRules({"ante": 0})).check_down().wait(PAUSE)
    assert (button(game.hand), did(game.hand, "small blind", "big blind")) == (A, [(B, 5), (C, 10)])


def test_a_carried_pot_goes_on_into_the_new_game():
    game = Game([400, 400], ante=2, openers=True).deal().play("check, check")
    game.do(A, ChangeRules({"openers": False, "game_name": "deuce-to-seven"})).wait(PAUSE).check_down()
    assert sum(pot.chips for pot in game.hand.pots) == 8


def test_a_slow_game_that_speeds_up_calls_everyone():
    game = Game([400, 400], clock=86_400).deal().do(A, ChangeRules({"clock": 45}))
    while game.table.live:
        game.play(passive(game.hand))
    assert game.wait(PAUSE).table.summons == game.hand.number


def test_only_the_owner_of_a_cash_table_changes_its_rules():
    change = ChangeRules({"draws": 3})
    assert "Only Ana can change" in refusal(Game([400, 400]).do, B, change)
    assert "A tournament keeps" in refusal(Contest([1500, 1500]).do, A, change)
    lent = Game().join(A).join(B).do(A, SitOut())
    assert "This is Ana's table" in refusal(lent.do, B, change)
