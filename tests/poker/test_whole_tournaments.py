"""Random tournaments from the lobby to the prizes. `make oracle` plays 1,000."""

from collections import Counter
from random import Random

from bot.poker.hand import betting
from bot.poker.hand.moves import Call, Check, Draw, Fold, Raise
from bot.poker.hand.state import Phase
from bot.poker.table.moves import Deal, Leave
from bot.poker.tournament.state import BIG_BLINDS, HANDS_A_LEVEL, STACK, Tournament
from tests.poker.kit import NAMES, ORACLE_HANDS, STRUCTURES, WALLET, A, Game, held

TOURNAMENTS = ORACLE_HANDS // 20
MOST_HANDS = 500


def any_move(hand, random):
    if hand.phase is Phase.DRAW:
        return Draw(held(hand, hand.actor.id)[random.randint(0, 5) :])
    options = betting.legal(hand)
    if options.raises and random.random() < 0.2:
        return Raise(random.choice(options.raises[: random.choice([1, 100, 10_000])]))
    return random.choice([Fold(), Call()]) if options.call else Check()


def played_out(seed, players, entry):
    """Everyone plays at random. All but the host wander off and come back."""
    random, structure = Random(seed), STRUCTURES[seed % len(STRUCTURES)]
    tournament = Tournament(entry, HANDS_A_LEVEL[structure][random.choice(["normal", "turbo"])])
    game = Game(seed=seed, tournament=tournament, stakes=BIG_BLINDS[0], betting=structure)
    for player in players:
        game.join(player)
    game.do(A, Deal())
    while not game.table.closed:
        table, seat = game.table, random.choice(game.table.seats)
        assert table.number < MOST_HANDS, seed
        if not table.ready or (not seat.present and random.random() < 0.1):
            game.join(seat.person.id)
        elif seat.person.id != table.host and random.random() < 0.01:
            game.do(seat.person.id, Leave())
        elif hand := table.live:
            game.do(hand.actor.id, any_move(hand, random))
        else:
            assert sum(seat.stack for seat in table.seats) == STACK * len(players), seed
            game.tick()
    return game


def test_every_tournament_ends_with_a_winner_and_prizes_equal_to_the_entries():
    hands = Counter()
    for seed in range(TOURNAMENTS):
        players, entry = list(NAMES)[: 2 + seed % 7], [100, 0, 1, 33, 1999][seed % 5]
        game = played_out(seed, players, entry)
        standings = game.table.tournament.standings
        assert sorted(finish.person.id for finish in standings) == players, seed
        assert [finish.place for finish in standings[:2]] == [1, 2], seed
        assert game.hand.won(standings[0].person.id), seed
        prizes = [finish.prize for finish in standings]
        assert (sum(prizes), prizes) == (entry * len(players), sorted(prizes, reverse=True)), seed
        assert [game.wallet(finish.person.id) for finish in standings] == [WALLET - entry + p for p in prizes], seed
        hands[seed] = game.table.number
    print(f"{len(hands):,} tournaments, {hands.total():,} hands, the longest {max(hands.values())}")
