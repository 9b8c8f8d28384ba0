"""The compiled engine is a second copy of the rules, so most of these hold it to the first."""

from math import comb
from random import Random

import numpy as np
import pytest

from bot.computer import strategy
from bot.computer.choices import FOLD
from bot.computer.facts import FOLDED
from bot.computer.hands import NUMBER, pattern_of
from bot.computer.odds import outcomes
from bot.computer.replay import facts_of, follow, learn
from bot.computer.skills import decide, limits
from bot.computer.spots import spots
from bot.poker.hand import play as rules
from bot.poker.hand.cards import DECK
from bot.poker.hand.games import GAMES, HIGH
from bot.poker.hand.moves import Draw, Fold
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Phase, Player
from tests.computer.test_legality import whim
from tests.poker.kit import STRUCTURES, cards, dealt, long_run, play
from training import arena, dealer, engine, exact, habits, solver
from training.compiled import READ, record
from training.dealer import make
from training.deck import deck
from training.recipes import PAT_BLUFFS
from training.tree import BIG_BLIND, FIRST, SECOND

WORDS = {"f": "fold", "r": "raise"}


def twins(random):
    """The same hand, dealt by the rules and by the engine."""
    ante, game = random.choice([0, 0, 20]), random.choice(["high", "high", "deuce-to-seven", "deuces-wild"])
    openers, draws = bool(ante) and game == "high" and random.random() < 0.5, 1 if game == "high" else 3
    table = Rules(100, ante, betting=random.choice(STRUCTURES), openers=openers, game_name=game, draws=draws)
    stacks = [random.randint(101, random.choice([400, 2000, 20_000])) for _ in range(random.randint(2, 8))]
    blinds, pack = [100, 50] if len(stacks) == 2 else [50, 100] + [0] * (len(stacks) - 2), random.sample(DECK, 52)
    real = rules.deal(1, table, [Player(at, at, "", each, each) for at, each in enumerate(stacks)], blinds, tuple(pack))
    known, tables = arena.trained(strategy.name(table, stacks), game)
    fast = record(dealer.HAND, deck=[NUMBER[card] for card in pack])
    dealer.deal(fast, tables, engine.BETTING[table.betting], np.array(stacks), ante, openers)
    return real, fast, known, tables


def as_number(hand, move):
    if isinstance(move, Draw):
        held = sorted(hand.secrets.holdings[hand.turn].cards, key=NUMBER.get)
        return sum(1 << place for place, card in enumerate(held) if card not in move.discards)
    return FOLDED if isinstance(move, Fold) else getattr(move, "to", hand.actor.bet + facts_of(hand).call)


def test_the_engine_has_the_same_turns_prices_computers_moves_and_payouts():
    random, earlier = Random(1), {}
    for _ in range(300):
        real, fast, known, tables = twins(random)
        while not real.over:
            holding, (facts, reads) = real.secrets.holdings[real.turn], follow(real, earlier)
            assert (fast.over, fast.turn, fast.drawing) == (False, real.turn, real.phase is Phase.DRAW)
            assert fast.drawing or (fast.least, fast.most) == limits(real, holding) or real.needs_openers
            seen = np.array([(read.tallies, read.width_before, read.width_now, read.kind) for read in reads], READ)
            level, seed = random.randrange(3), random.random()
            dice = Random(seed)
            move = decide(arena.LEVELS[level], real, holding, Random(seed), earlier)
            chosen = arena.choose(known, tables, fast, seen, level, tuple(dice.random() for _ in range(4)))
            assert chosen == as_number(real, move), (real, spots(facts, 0))
            move = move if random.random() < 0.5 else whim(real, holding, random)
            make(fast, tables, as_number(real, move))
            real = rules.act(real, real.turn, move, lambda muck: tuple(random.sample(muck, len(muck))))
            for seat, each in enumerate(real.secrets.holdings):  # The two deal their draws differently.
                fast.pattern[seat] = pattern_of(each.cards, real.rules.game)
        nets = [0 if real.passed_out else real.won(player.id) - player.paid for player in real.players]
        assert fast.over
        assert [100 * dealer.result(fast, tables, seat) for seat in range(len(nets))] == pytest.approx(nets, abs=3)
        earlier |= learn(real, earlier)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_hands_of_one_pattern_rank_alike(game):
    random, order = Random(1), deck(game.name).spread(deck(game.name).order)
    hands = [random.sample(random.choice([DECK, DECK[:4] + DECK[4::4], DECK[:24]]), 5) for _ in range(3000)]
    assert sorted(hands, key=game.rank) == sorted(hands, key=lambda hand: order[pattern_of(hand, game)])


@long_run
def test_a_draw_is_valued_by_its_exact_odds():
    high, held = deck("high"), cards("6c 7c 8c 9d 9c")
    kinds = np.array([HIGH.rank([DECK[card] for card in hand])[0] for hand in high.examples])
    expected = high.expected(kinds.astype(float))[list(high.patterns).index(pattern_of(held, HIGH))]
    for keep, mean in enumerate(expected):
        kept = tuple(card for place, card in enumerate(held) if keep >> place & 1)
        total = sum(kind * ways for kind, ways in outcomes(HIGH, kept, held).items())
        assert mean == pytest.approx(total / comb(47, 5 - len(kept)))


@long_run
def test_the_solver_learns_from_a_seed_to_fold_the_worst_hand_and_not_the_best():
    game = solver.describe(strategy.load("high-1-fixed-limit").hands, deck("high"), 3)
    six = solver.Tables(engine.FIXED_LIMIT, 0.0, np.array([0, 0, 0, 0, 0, 0, 1]), False)
    first, again = (solver.solve(game, six, 300, 5000, seed=1) for _ in range(2))
    mixes = first[spots(facts_of(dealt([400] * 6)), 0)[1]]
    assert mixes[FOLD, 1] > 0.9 and mixes[FOLD, -1] < 0.01
    assert all(np.array_equal(first[spot], again[spot]) for spot in first)


@long_run
def test_training_knows_that_a_hand_without_deuces_meets_more_of_them():
    wild, hands = deck("deuces-wild"), strategy.load("deuces-wild-1-fixed-limit").hands
    wilds = solver.describe(hands, wild, 3).wilds[0]
    meetings = exact.meetings(np.frombuffer(hands.buckets[0], np.uint8)[wild.of_hand], len(wilds))
    chance = np.outer(hands.dealt, hands.dealt)
    assert abs(chance * (1 - np.outer(wilds, wilds)) - meetings).sum() < 0.6 * abs(chance - meetings).sum()


def test_a_rivals_clues_are_chances_and_tell_of_the_ranks_that_the_expert_has_seen():
    seen = np.zeros((5, 13, 2))
    seen[:, 0, 0] = seen[:, 12, 1] = 4
    clues = exact.clues(seen)
    assert clues.min() >= 0
    assert clues.sum(2) == pytest.approx(1)
    assert abs(clues[..., 0] - clues[..., 1]).sum(2).min() > 0.1


def followed(hand, line):
    for move in line:
        hand = play(hand, WORDS.get(move, "call" if hand.actor.bet < hand.high else "check"))
    return hand


def test_every_line_of_the_counters_tree_costs_what_the_rules_say():
    for line in FIRST.folds:
        hand = followed(dealt([400, 400]), line)
        assert hand.won(1) - hand.players[0].paid == 10 * FIRST.sign(line, BIG_BLIND) * FIRST.matched(line)
    for early in FIRST.calls:
        drawn = play(followed(dealt([400, 400]), early), "pat, pat")
        for late in SECOND.folds + SECOND.calls:
            hand = followed(drawn, late)
            assert hand.over
            assert hand.pot == 20 * (FIRST.matched(early) + SECOND.matched(late))


def test_the_counter_knows_how_the_expert_plays():
    hand = play(dealt([400, 400]), "raise, call, draw 3, draw 1, bet")
    folds, *_ = weights = np.array([list(row) for row in habits.expert().mixes(facts_of(hand), 0)])
    assert habits.history(hand) == "rc31r"
    assert habits.mix("rc31r", False)[0] == pytest.approx(folds / weights.sum(0))


@pytest.mark.parametrize("level", ["normal", "expert"])
@pytest.mark.parametrize("betting", STRUCTURES)
@long_run
def test_the_better_levels_beat_easy_and_whoever_always_stands_pat_and_bets(level, betting):
    table = arena.Table(Rules(betting=betting), 6)
    for rival in ("easy", PAT_BLUFFS[1]):
        result = arena.match(table, rival, level, 20_000, seed=1)
        assert result.mean + result.margin < 0
