"""What holds at any table, whatever people do there."""

from collections import Counter
from contextlib import suppress
from copy import copy
from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.poker.hand import betting
from bot.poker.hand.cards import DECK
from bot.poker.hand.games import GAMES, HIGH
from bot.poker.hand.moves import AllIn, Call, Check, Confirm, Draw, Fold, Mark, Raise
from bot.poker.hand.ranking import Category
from bot.poker.hand.state import Phase
from bot.poker.refusal import Refusal
from bot.poker.table.moves import ChangeRules, Close, Deal, Ending, Join, Leave, Rebuy, SitOut, Stop, Tick
from bot.poker.table.record import Record
from bot.poker.table.state import Table, public
from bot.poker.tournament.moves import CheckClock
from tests.poker.contest import Contest
from tests.poker.kit import NAMES, STRUCTURES, WALLET, Game, held

# Mostly play, so that hands get somewhere between the interruptions.
HAPPENINGS = {
    "play": 120,
    "join": 14,
    "mark": 8,
    "time out": 8,
    "leave": 5,
    "rebuy": 5,
    "sit out": 5,
    "confirm": 5,
    "wait": 2,
    "change rules": 2,
    "stop": 0.4,
    "close": 0.4,
}
KINDS = ("cash", "jacks", "tournament")


@st.composite
def evenings(draw, kind):
    """The stacks and rules of a table, and the seed of all that happens there."""
    stakes, seats = draw(st.sampled_from([10, 2, 5])), draw(st.sampled_from([8, 6, 3, 2]))
    rules = {
        "stakes": stakes,
        "betting": draw(st.sampled_from(STRUCTURES)),
        "seats": seats,
        "most_drawn": draw(st.sampled_from([5, 3])),
        "last_card": draw(st.booleans()),
        "clock": draw(st.sampled_from([45, 15, 86_400])),
    }
    rules["draws"] = draw(st.sampled_from([1, 1, 2, 3]))
    rules["game_name"] = "high" if kind == "jacks" else draw(st.sampled_from(list(GAMES)))
    if kind == "tournament":
        rules["entry"] = draw(st.sampled_from([100, 7, 0]))
        rules["stakes"] = stakes = 20
    elif kind == "jacks":
        rules |= {"openers": True, "ante": draw(st.just(1) | st.integers(1, stakes))}
    else:
        rules["ante"] = draw(st.just(0) | st.integers(1, stakes))
    count = draw(st.just(seats) | st.integers(2, seats))  # Full tables run out of cards.
    depth = 12 if kind == "cash" else draw(st.sampled_from([75, 12]))
    stacks = draw(st.lists(st.integers(1, depth * stakes), min_size=count, max_size=count))
    return stacks, rules, draw(st.integers(0, 2**32))


def for_evenings(kind, test, examples=60):
    seeded = settings(
        max_examples=examples, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )
    seeded(given(evenings(kind))(test))()


def at_any_table(test):
    @pytest.mark.parametrize("kind", KINDS)
    def at_each_kind(kind):
        for_evenings(kind, test)

    return at_each_kind


def moments(evening):
    """The game after each move that it accepts, until it is closed."""
    stacks, rules, seed = evening
    game, random = (
        (Contest if "entry" in rules else Game)(stacks, seed, **rules),
        Random(repr(evening)),
    )  # Hypothesis often repeats a seed.
    for happening in [*random.choices(list(HAPPENINGS), list(HAPPENINGS.values()), k=150), "close"]:
        game.now += random.random()
        with suppress(Refusal):
            game.do(*choose(game, happening, random))
            yield game
        if game.table.closed:
            return


def choose(game, happening, random):
    """Who makes which move."""
    table, hand = game.table, game.table.live
    player = random.choice(list(NAMES) if happening == "join" or not game.seated else game.seated)
    funds = game.funds(player, top_up=random.choice([0, 0, 400]))
    chips = random.choice([None, random.randint(0, 10 * table.rules.stakes)])
    match happening:
        case "play" if hand is None:
            return table.host, Deal()
        case "play" if hand.phase is Phase.DRAW:
            return hand.actor.id, Draw(held(hand, hand.actor.id)[random.choice([0, 0, 1, 2, 4, 5]) :])
        case "play":
            return hand.actor.id, random.choice([*offered(hand), *[Call(), Check()] * 3])
        case "time out" | "wait":
            game.now = max(game.now, table.deadline if hand else game.alarm - 60)
            game.now += random.choice([301, table.rules.idle]) if happening == "wait" else 0
            return None, CheckClock() if table.tournament_id and not (hand or table.countdown) else Tick()
        case "change rules":
            changes = {"game_name": list(GAMES), "draws": [1, 2, 3], "betting": STRUCTURES, "ante": [0, 1]}
            return table.host, ChangeRules(
                {field: random.choice(changes[field]) for field in random.sample([*changes], 2)}
            )
    holding, drawn = table.holding(player), len(playing.drew) if (playing := table.playing(player)) else 0
    return player, {
        "join": Join(funds, chips),
        "rebuy": Rebuy(funds, chips),
        "mark": Mark(random.randrange(5), random.random() < 0.8, drawn),
        "confirm": Confirm(holding.marks if holding else (), drawn),
        "leave": Leave(),
        "sit out": SitOut(),
        "stop": Stop(moderator=True),
        "close": Close(Ending.CHANNEL_LOST),
    }[happening]


def offered(hand):
    """The bets that the actor's buttons and commands stand for, with the least, a middling and the most raise."""
    options, actor = betting.legal(hand), hand.actor
    moves = [Fold(), Call()] if options.call else [Check()]
    if raises := options.raises:
        moves += [Raise(raises[0]), Raise(raises[len(raises) // 2] if len(raises) > 1 else None)]
        moves += [Raise(raises[-1])] if len(raises) > 1 else []
    if options.call == actor.stack or actor.bet + actor.stack in options.raises:
        moves.append(AllIn())
    return moves


def unopened(hand):
    """At jacks or better, nobody has bet and no ante has put anyone all-in."""
    return hand.rules.openers and all(event.verb in ("ante", "check") and not event.all_in for event in hand.log)


def lacks_openers(hand):
    category, ranks = HIGH.rank(held(hand, hand.actor.id))
    weak = category < Category.PAIR or (category == Category.PAIR and ranks[0] < 11)
    return weak and unopened(hand)


def deserted(game):
    """A copy, to leave to the clock."""
    other = copy(game)
    other.ledger, other.random, other.decks = Counter(), Random(0), []
    return other


def in_play(table, player):
    seat, playing = table.seat(player), table.playing(player)
    return (seat.stack if seat else 0) + (playing.stack + playing.paid if playing else 0)


def accepts(game, player, move):
    try:
        game.outcome(player, move)
    except Refusal:
        return False
    return True


@at_any_table
def test_chips_are_conserved(evening):
    for game in moments(evening):
        table, ledger = game.table, game.ledger
        for player in NAMES:
            if table.tournament_id:
                entered = not table.closed and any(person.id == player for person in game.tournament.entrants)
                assert ledger["table", player] == game.tournament.entry * entered
            else:
                assert ledger["table", player] == in_play(table, player) + table.carried.get(player, 0)
            assert ledger["wallet", player] >= 0
        assert sum(ledger["pot", player] for player in NAMES) == 0
        assert all(transfer.chips > 0 for transfer in game.change.transfers)
        assert all(seat.stack >= 0 for seat in table.seats)
        assert all(min(p.stack, p.bet, p.paid) >= 0 for p in (table.hand.players if table.hand else ()))
    assert game.table.closed
    assert not any(game.ledger["table", player] for player in NAMES)


def test_the_evenings_reach_every_structure_and_the_rare_moments():
    seen = Counter()

    def count(evening):
        for game in moments(evening):
            before, table, record = game.change.before, game.table, game.change.record
            kind = "tournament" if table.tournament_id else "jacks" if table.rules.openers else "cash"
            seen[kind, table.rules.betting] += bool(record and record.shown)
            seen["a carried pot is won"] += bool(record and record.carried and record.pots)
            seen["a carried pot outlasts a payer"] += any(not table.seat(player) for player in table.carried)
            seen["a carried pot is refunded"] += bool(before.carried and table.closed and not record)
            seen["a tournament is won"] += table.closed == Ending.WON
            seen["a tournament's hand is void"] += bool(table.tournament_id and table.closed and not table.hand)
            seen["the absent are dealt in"] += bool(
                table.tournament_id and record and any(not s.present for s in table.seats)
            )

    for kind in KINDS:
        for_evenings(kind, count)
    assert len(+seen) == len(KINDS) * len(STRUCTURES) + 6, seen


def test_a_carried_pot_is_just_the_antes_since_the_last_hand_that_was_won():
    def check(evening):
        antes = Counter()
        for game in moments(evening):
            if record := game.change.record:
                assert record.carried == antes.total()
                antes = (
                    Counter() if record.pots else antes + Counter({part.player: part.paid for part in record.players})
                )
            assert game.table.carried == ({} if game.table.closed else antes)

    for_evenings("jacks", check)


def test_once_a_tournament_starts_its_chips_are_constant_and_no_wallet_changes_until_the_prizes():
    def check(evening):
        for game in moments(evening):
            before, table = game.change.before, game.table
            if before.tournament_id and not table.closed:
                assert sum(in_play(table, p) for p in NAMES) == sum(in_play(before, p) for p in NAMES)
                assert game.change.transfers == []
        tournament = game.tournament
        assert sorted(f.person.id for f in tournament.standings) == sorted(p.id for p in tournament.entrants)
        assert sum(finish.prize for finish in tournament.standings) == tournament.entry * len(tournament.entrants)
        nets = {finish.person.id: finish.prize - tournament.entry for finish in tournament.standings}
        for player in NAMES:
            assert game.wallet(player) + game.ledger["bank", player] == WALLET + nets.get(player, 0)

    for_evenings("tournament", check)


@at_any_table
def test_nobody_wins_more_from_a_player_than_they_risked(evening):
    for game in moments(evening):
        if game.change.record:
            hand = game.hand
            assert sum(pot.chips for pot in hand.pots) == (0 if unopened(hand) else hand.pot)
            for player in hand.players:
                most = (
                    0 if player.folded else hand.carried + sum(min(player.paid, other.paid) for other in hand.players)
                )
                assert hand.won(player.id) <= most


@at_any_table
def test_no_card_is_in_two_places(evening):
    for game in moments(evening):
        if hand := game.hand:
            hands = [held(hand, player.id) for player in hand.players if not player.folded]
            assert {len(cards) for cards in hands} == {5}
            assert sorted(sum(hands, hand.secrets.deck + hand.secrets.muck)) == sorted(DECK)
            for player, holding in zip(hand.players, hand.secrets.holdings, strict=True):
                assert {*holding.thrown[sum(player.drew[:-1]) :]}.isdisjoint(holding.cards)


@at_any_table
def test_every_hand_ends_even_if_nobody_moves_again(evening):
    for step, game in enumerate(moments(evening)):
        if step % 5 or not (hand := game.table.live):
            continue
        left = deserted(game)
        for _ in range((1 + 2 * hand.rules.draws) * len(hand.players)):  # Each has so many turns to let pass.
            if left.table.live:
                left.now = left.table.deadline
                left.do(None, Tick())
        assert left.hand.over


@at_any_table
def test_a_table_that_everyone_walks_away_from_closes(evening):
    for step, game in enumerate(moments(evening)):
        if step % 25 == 0:
            left = deserted(game)
            for _ in range(500):
                if not left.table.closed:
                    left.tick()
            assert left.table.closed


@at_any_table
def test_every_offered_bet_is_accepted_unless_it_lacks_openers_and_no_other_is(evening):
    for game in moments(evening):
        hand, stakes = game.table.live, game.table.rules.stakes
        offers = offered(hand) if hand and hand.phase is not Phase.DRAW else []
        near = [move.to + by for move in offers if isinstance(move, Raise) and move.to for by in (-1, 0, 1)]
        amounts = [
            None,
            -stakes,
            0,
            *near,
            *([hand.high, hand.high + stakes, hand.high + 2 * stakes] if hand else []),
        ]
        bets = {Fold(), Check(), Call(), AllIn(), *map(Raise, amounts)}
        actor = hand.actor.id if hand else game.table.host
        between = [Raise(to) for to in amounts if offers and to is not None and to in betting.legal(hand).raises]
        expected = {Check()} if offers and lacks_openers(hand) else {*offers, *between}
        assert {bet for bet in bets if accepts(game, actor, bet)} == expected
        assert not any(accepts(game, player, bet) for player in NAMES if player != actor for bet in offers[:2])


@at_any_table
def test_a_draw_is_accepted_from_just_those_who_have_one_to_make(evening):
    for game in moments(evening):
        hand = game.table.live
        draws = hand and (hand.draws if hand.phase is Phase.DRAW else hand.rules.draws)  # One at a time, when typed.
        waiting = [p.id for p in hand.players if not p.folded and len(p.drew) < draws] if hand else []
        assert {player for player in NAMES if accepts(game, player, Draw(()))} == set(waiting)
        for player in waiting[:1]:
            counts = [n for n in range(6) if accepts(game, player, Draw(held(hand, player)[:n]))]
            assert counts == list(range(hand.rules.most_drawn + 1))


@at_any_table
def test_the_host_and_everyone_still_in_the_hand_have_a_seat_of_their_own(evening):
    for game in moments(evening):
        table = game.table
        numbers = [seat.number for seat in table.seats]
        assert numbers == sorted({*numbers} & {*range(1, table.rules.seats + 1)})
        assert len(set(game.seated)) == len(numbers)
        assert table.host in game.seated or (not game.seated and (table.closed or table.waiting))
        assert all(table.seat(player) for player in NAMES if table.contesting(player))


@at_any_table
def test_a_stored_table_and_a_stored_hand_read_back_equal(evening):
    for game in moments(evening):
        for kind, value in [(Table, game.table), (Record | None, game.change.record)]:
            assert msgspec.json.decode(msgspec.json.encode(value), type=kind) == value


@at_any_table
def test_the_public_table_holds_no_hidden_card(evening):
    for game in moments(evening):
        table, hand = game.table, game.hand
        contenders = [player.id for player in hand.players if not player.folded] if hand else []
        showdown = contenders if len(contenders) > 1 and hand.over and not unopened(hand) else []
        face_up = [card for _, card in table.cut] + [card for p in showdown for card in held(hand, p)]
        words = msgspec.json.encode(public(table)).decode().split('"')
        assert sorted(word for word in words if word in DECK) == sorted(face_up)


@at_any_table
def test_a_tick_at_the_alarm_always_makes_progress(evening):
    for game in moments(evening):
        if game.table.closed:
            continue
        left = deserted(game)
        left.now = game.alarm
        left.tick()
        assert left.table != game.table
        if not left.table.closed and left.alarm <= left.now:
            # The timeout has folded a player whose cash-out was waiting for just that.
            assert {*left.seated} - {*left.tick().seated} == {game.hand.actor.id}
        assert left.table.closed or left.alarm > left.now
