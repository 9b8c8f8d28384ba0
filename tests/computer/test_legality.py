from random import Random

import pytest
from msgspec.structs import replace

from bot.computer.advice import Turn
from bot.computer.review import review
from bot.computer.skills import decide
from bot.poker.hand import betting, play
from bot.poker.hand.cards import DECK
from bot.poker.hand.games import GAMES
from bot.poker.hand.moves import Call, Check, Draw, Raise
from bot.poker.hand.rules import Rules
from bot.poker.hand.state import Phase, Player, Secrets
from bot.poker.table.record import record
from bot.views.advice import hint


def any_hand(structure, random):
    stakes = random.choice([2, 5, 10, 300])
    ante = random.choice([0, 0, 1, stakes])
    game, draws = random.choice([("high", 1), (random.choice([*GAMES]), random.randint(1, 3))])
    openers, most_drawn = bool(ante) and game == "high" and random.random() < 0.5, random.choice([3, 5])
    ace = most_drawn == 3 and GAMES[game].ace_is_best and random.random() < 0.5
    rules = Rules(
        stakes, ante, 8, most_drawn, betting=structure, openers=openers, game_name=game, draws=draws, four_to_an_ace=ace
    )
    stacks = [
        random.randint(1, stakes * random.choice([1, 6, 200, 200])) for _ in range(random.choice([2, *range(2, 9)]))
    ]
    players = [Player(seat, seat, "", stack, stack) for seat, stack in enumerate(stacks)]
    blinds = [stakes, stakes // 2]
    if len(players) > 2:
        usual = [stakes // 2, stakes] + [0] * (len(players) - 2)
        blinds = [stakes if random.random() < 0.15 else blind for blind in usual]
    carried = random.choice([0, 8 * ante]) if openers else 0
    return play.deal(1, rules, players, blinds, tuple(random.sample(DECK, 52)), carried)


def whim(hand, holding, random):
    """What a person might do, and no computer would."""
    if hand.phase is Phase.DRAW:
        return Draw(holding.cards[: random.randint(0, hand.rules.most_drawn)])
    options = betting.legal(hand)
    if options.raises and random.random() < 0.5 and (not hand.needs_openers or play.can_open(holding)):
        return Raise(random.choice([options.raises[0], random.choice(options.raises)]))
    return Call() if options.call else Check()


@pytest.mark.parametrize("structure", ["fixed-limit", "pot-limit", "no-limit"])
@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_the_rules_accept_every_move(level, structure):
    random, verbs = Random(1), set()
    for _ in range(300):
        hand, people = any_hand(structure, random), random.choice([0, 0.3, 0.7])
        while not hand.over:
            holding = hand.secrets.holdings[hand.turn]
            person = random.random() < people
            public = replace(hand, secrets=Secrets())
            move = whim(hand, holding, random) if person else decide(level, public, holding, random)
            hand = play.act(hand, hand.actor.id, move, lambda cards: tuple(random.sample(cards, len(cards))))
            if not person:
                verbs.add(hand.log[len(public.log)].verb)
    assert verbs == {"fold", "check", "call", "bet", "raise", "draw"}


@pytest.mark.parametrize("structure", ["fixed-limit", "pot-limit", "no-limit"])
def test_every_hint_is_legal_and_following_them_earns_no_remark(structure):
    random, remarks = Random(2), 0
    for _ in range(60):
        hand = any_hand(structure, random)
        while not hand.over:
            holding = hand.secrets.holdings[hand.turn]
            if hand.turn == 0:
                advice = Turn(replace(hand, secrets=Secrets()), holding).advice()
                assert hint(advice).startswith("**The expert would ")
            move = advice.move if hand.turn == 0 else whim(hand, holding, random)
            hand = play.act(hand, hand.actor.id, move, lambda cards: tuple(random.sample(cards, len(cards))))
        finished = record(hand)
        assert review(finished, finished.players[0]) == []
        remarks += len(review(finished, finished.players[1]))
    assert remarks > 20
