"""Random tournaments of 2 to 120 players, from the lobby to the prizes. `make oracle` plays 1,000."""

import math
from collections import Counter
from contextlib import suppress
from random import Random

from bot.poker.refusal import Refusal
from bot.poker.table.moves import Deal, Ending, Kick, Leave, Tick
from bot.poker.tournament.moves import GiveThread, LoseThread
from bot.poker.tournament.state import MOST_PLAYERS, STACK
from tests.poker.contest import Contest
from tests.poker.kit import ORACLE_HANDS, STRUCTURES, WALLET, A, any_move

TOURNAMENTS = ORACLE_HANDS // 20
MOST_HANDS = 5_000


class Night:
    """One tournament in which people play at random, wander off, come back, enter late and are removed."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.size = random.choice([random.randint(2, 8), random.randint(9, 30), random.randint(9, MOST_PLAYERS)])
        self.size = {0: MOST_PLAYERS, 1: 2}.get(seed, self.size)
        self.game = Contest(
            seed=seed,
            entry=[100, 0, 1, 33, 1999][seed % 5],
            players=self.size,
            speed=random.choice(["normal", "turbo"]),
            late=random.choice([0, 600, 3600]),
            lots=lambda numbers: random.sample(numbers, len(numbers)),
            seats=random.randint(4, 8),
            betting=STRUCTURES[seed % len(STRUCTURES)],
        )
        early = random.randint(2, self.size) if self.game.tournament.late else self.size
        self.latecomers, self.seen = list(range(early + 1, self.size + 1)), Counter()
        for player in range(2, early + 1):
            self.game.join(player)
        self.game.do(A, Deal())

    def step(self):
        game, random = self.game, self.random
        floor, table, chance = game.floor, random.choice(game.floor.open), random.random()
        seat = random.choice(table.seats)
        game.now += random.random() * 10 / len(floor.open)
        with suppress(Refusal):
            if table.needs_thread:
                game.do(None, GiveThread(table.id), at=table.id)
            elif self.latecomers and chance < 0.1:
                game.join(self.latecomers.pop())
                self.seen["late entries"] += 1
            elif not seat.present and (chance < 0.1 or not floor.is_attended):
                game.join(next(each for each in [seat, *floor.seats] if not each.kicked).person.id)
            elif chance > 0.998 and sum(not each.kicked for each in floor.seats) == len(floor.seats):
                game.do(None, Kick(seat.person.user, "", frozenset(), moderator=True))
                self.seen["removals"] += 1
            elif chance > 0.99:
                game.do(seat.person.id, Leave())
                self.seen["absences"] += 1
            elif 0.5 < chance < 0.501 and floor.tournament.in_threads and not table.threads_lost:
                game.do(None, LoseThread(table.channel), at=table.id)
            elif hand := table.live:
                game.do(hand.actor.id, any_move(hand, random))
            elif table.countdown:
                game.now = max(game.now, table.deadline)
                game.do(None, Tick(), at=table.id)
        self.seen["hands played hand for hand"] += bool(floor.tournament.hand_for_hand and game.change.record)
        if game.floor.tournament is not floor.tournament and not game.tournament.closed:
            self.check(floor)

    def check(self, before):
        floor, tournament = self.game.floor, self.game.tournament
        assert floor.stacks().total() == STACK * len(tournament.entrants)
        out = [*(player for group in tournament.busted for player in group), *(p for _, p in tournament.unplaced)]
        assert sorted([seat.person.id for seat in floor.seats] + out) == sorted(p.id for p in tournament.entrants)
        housed = [len(table.seats) for table in floor.open if not table.needs_thread]
        smallest, seats = min(housed or self.game.sizes), tournament.rules.seats
        for table in floor.open:
            numbers = [seat.number for seat in table.seats]
            assert numbers == sorted({*numbers} & {*range(1, seats + 1)})
            if not table.live:  # Only a hand in progress may hold up a move.
                assert len(numbers) <= smallest + 1 and len(floor.open) == math.ceil(tournament.left / seats)
            elif before.tournament.hand_for_hand and table.number > before.table(table.id).number:
                assert not before.is_live or before.table(table.id).hand is None


def test_every_tournament_keeps_its_chips_and_its_balance_and_ends_with_prizes_equal_to_the_entries():
    seen = Counter()
    for seed in range(TOURNAMENTS):
        game = (night := Night(seed)).game
        while not game.tournament.closed:
            assert game.hands < MOST_HANDS, seed
            night.step()
        tournament, standings = game.tournament, game.tournament.standings
        places, prizes = [finish.place for finish in standings], [finish.prize for finish in standings]
        assert tournament.closed is Ending.WON and game.hand.won(standings[0].person.id), seed
        assert sorted(f.person.id for f in standings) == sorted(person.id for person in tournament.entrants), seed
        assert places[:2] == [1, 2] and places == [places.index(place) + 1 for place in sorted(places)], seed
        assert (sum(prizes), prizes) == (tournament.entry * len(standings), sorted(prizes, reverse=True)), seed
        assert [game.wallet(f.person.id) for f in standings] == [WALLET - tournament.entry + p for p in prizes], seed
        seen += night.seen + Counter(tournaments=1, hands=game.hands, entrants=len(standings), tables=tournament.opened)
    assert len(+seen) == 8, seen
    print(dict(seen))
