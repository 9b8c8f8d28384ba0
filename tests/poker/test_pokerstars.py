"""Real hands, replayed."""

from collections import Counter

import pytest

from bot.poker.hand import betting
from bot.poker.hand.cards import DECK
from bot.poker.hand.moves import Call, Check, Draw, Fold, Raise
from bot.poker.hand.play import act, deal
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Player
from tests.outside import outside
from tests.poker import pokerstars

BLINDS = ("small blind", "big blind")
STRUCTURES = {"Limit": "fixed-limit", "Pot Limit": "pot-limit", "No Limit": "no-limit"}


@pytest.fixture(scope="module")
def histories():
    return [
        history
        for name in ("pokerstars-five-card-draw.txt", "pokerstars-lowball.txt")
        for history in pokerstars.read(outside(name).read_text())
    ]


def make_up_cards(history, names):
    """A deck, and the discards of each draw in turn, that lead to every card that the history gives.

    Hidden hands are worked back from their end. Their unseen cards may repeat, as those of a reshuffled deck do.
    """
    known = {card for cards in (history.dealt, history.drawn, history.shown) for card in sum(cards.values(), ())}
    spare = [card for card in DECK if card not in known]
    hands = {name: history.shown.get(name) or tuple(spare[:5]) for name in names}
    drawn, discards, served = {name: list(cards) for name, cards in history.drawn.items()}, [], []
    for draw in reversed([action for action in history.actions if action.verb == "draw"]):
        if draw.name in history.dealt:
            fresh, thrown = [drawn[draw.name].pop() for _ in range(draw.amount)], draw.cards
        else:
            after = hands[draw.name]
            fresh, thrown = after[: draw.amount], tuple(card for card in spare if card not in after)[: draw.amount]
            hands[draw.name] = thrown + after[draw.amount :]
        discards.insert(0, thrown)
        served[:0] = fresh
    dealt = [card for name in names for card in (hands | history.dealt)[name]]
    return (*dealt, *served, *spare), discards


def replay(history):
    seats = sorted(history.seats, key=lambda seat: (seat.number <= history.button, seat.number))
    players = [Player(seat.number, seat.number, seat.name, seat.stack, seat.stack) for seat in seats]
    blinds = {action.name: action.amount for action in history.actions if action.verb in BLINDS}
    deck, discards = make_up_cards(history, [seat.name for seat in seats])
    small_bet_or_big_blind = history.stakes[0 if history.structure == "Limit" else 1]
    game, draws = pokerstars.GAMES[history.game]
    rules = Rules(small_bet_or_big_blind, betting=STRUCTURES[history.structure], game_name=game, draws=draws)
    hand = deal(history.number, rules, players, [blinds.get(seat.name, 0) for seat in seats], deck)
    for action in history.actions:
        if action.verb in (*BLINDS, "return"):
            continue
        assert (hand.over, hand.actor.name) == (False, action.name)
        if action.verb == "call":
            assert betting.legal(hand).call == action.amount
        move = {"fold": Fold(), "check": Check(), "call": Call()}
        move["draw"] = Draw(discards.pop(0)) if action.verb == "draw" else None
        hand = act(hand, hand.actor.id, move.get(action.verb, Raise(None if rules.fixed else action.amount)), tuple)
    return hand


def test_the_reader_finds_every_hand_and_every_chip(histories):
    assert Counter(f"{history.game} {history.structure}" for history in histories) == {
        "5 Card Draw Limit": 35,
        "5 Card Draw No Limit": 1,
        "5 Card Draw Pot Limit": 1,
        "Single Draw 2-7 Lowball No Limit": 3,
        "Triple Draw 2-7 Lowball Limit": 18,
    }
    for history in histories:
        assert sum(history.collected.values()) == sum(history.pots) == history.total - history.rake


@pytest.mark.parametrize("index", range(37 + 21))
def test_a_hand_replays_to_the_same_turns_prices_pots_and_winners(histories, index):
    history = histories[index]
    hand = replay(history)
    names = {player.id: player.name for player in hand.players}

    assert hand.over
    assert [(names[e.player], e.verb, e.amount, e.all_in) for e in hand.log] == [
        (a.name, a.verb, a.amount, a.all_in) for a in history.actions
    ]
    assert {names[shown.player]: {*shown.cards} for shown in hand.shown} == {
        name: {*cards} for name, cards in history.shown.items()
    }
    main, *sides = history.pots
    assert [pot.chips for pot in hand.pots] == [main + history.rake, *sides]
    assert {names[winner] for pot in hand.pots for winner in pot.shares} == set(history.collected)
