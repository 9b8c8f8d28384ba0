"""One player's hands in PokerStars' text format, which tracking programs read."""

import re
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime

from bot.language import ENGLISH, speaking
from bot.poker.hand.cards import Cards
from bot.poker.hand.games import HIGH
from bot.poker.hand.ranking import POOR_LOW, as_high
from bot.poker.hand.state import Event
from bot.poker.people import is_computer
from bot.poker.table.record import Exchange, PlayerRecord, Record
from bot.poker.tournament.levels import BIG_BLINDS
from bot.store.history import StoredHand
from bot.views.games import describe
from bot.views.hand_names import high

GAMES = {  # By game and draws. The format has no others.
    ("high", 1): "5 Card Draw",
    ("deuce-to-seven", 1): "Single Draw 2-7 Lowball",
    ("deuce-to-seven", 3): "Triple Draw 2-7 Lowball",
}
DRAWS = (("FIRST", "1st"), ("SECOND", "2nd"), ("THIRD", "3rd"))
STRUCTURES = {"fixed-limit": "Limit", "pot-limit": "Pot Limit", "no-limit": "No Limit"}
LEVELS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX".split()
FORCED = {"ante": "posts the ante", "small blind": "posts small blind", "big blind": "posts big blind"}


class Export:
    """All of one player's hands, but for those of games that the format lacks, which it counts."""

    def __init__(self, batches: AsyncIterator[list[StoredHand]], player: int) -> None:
        self.left_out = 0
        self._batches, self._player = batches, player

    async def text(self) -> AsyncIterator[str]:
        async for batch in self._batches:
            known = [past for past in batch if (past.record.rules.game_name, past.record.rules.draws) in GAMES]
            self.left_out += len(batch) - len(known)
            yield "".join(export(past, self._player) for past in known)


def export(past: StoredHand, player: int) -> str:
    record, names = past.record, _names(past)
    mine = next(part for part in record.players if part.player == player)
    seats = sorted(record.players, key=lambda part: part.seat)
    with speaking(ENGLISH):
        text = [
            *_header(past),
            *(f"Seat {part.seat}: {names[part.player]} ({part.began} in chips)" for part in seats),
            *_play(record, mine, names),
            *_ending(record, names),
            *(f"Seat {part.seat}: {names[part.player]} {_outcome(record, part)}" for part in seats),
        ]
    return "\n".join(text) + "\n\n\n\n"


def _header(past: StoredHand) -> list[str]:
    """Trackers drop a hand whose number they have seen, so it is one that no other server or season can have."""
    record, rules = past.record, past.record.rules
    low, high = (rules.stakes, 2 * rules.stakes) if rules.fixed else (rules.small_blind, rules.stakes)
    hand, game = (
        f"PokerStars Hand #{past.at}{past.row % 10**6:06}:",
        f"{GAMES[rules.game_name, rules.draws]} {STRUCTURES[rules.betting]}",
    )
    when = f"({low}/{high}) - {datetime.fromtimestamp(past.at, UTC):%Y/%m/%d %H:%M:%S} UTC"
    button = f"Seat #{record.players[-1].seat} is the button"
    if record.tournament:
        level = LEVELS[BIG_BLINDS.index(rules.stakes)]
        return [
            f"{hand} Tournament #{record.tournament}, {record.entry}+0 {game} - Level {level} {when}",
            f"Table '{record.tournament} 1' {rules.seats}-max {button}",
        ]
    return [f"{hand}  {game} {when}", f"Table 'Stand Pat {past.channel}' {rules.seats}-max (Play Money) {button}"]


def _names(past: StoredHand) -> dict[int, str]:
    """One word each, and no two alike, so that no name can pass for any other part of a line."""
    names: dict[int, str] = {}
    for player in sorted(part.player for part in past.record.players):
        name = (
            re.sub(r"\W+", "_", past.names[player] or "Deleted player").strip("_") or "Player"
        ) + "_bot" * is_computer(player)
        unfit = name in names.values() or name in ("PokerStars", "Seat", "Table", "Total", "Dealt", "Uncalled")
        names[player] = f"{name}-{abs(player)}" if unfit else name
    return names


def _play(record: Record, mine: PlayerRecord, names: dict[int, str]) -> Iterator[str]:
    forced = [event for event in record.log if event.verb in FORCED]
    for event in forced:
        yield f"{names[event.player]}: {FORCED[event.verb]} {event.amount}{' and is all-in' * event.all_in}"
    yield "*** DEALING HANDS ***"
    yield f"Dealt to {names[mine.player]} {_cards(record.dealt(mine))}"
    exchanges = iter(record.exchanges(mine))
    for stage, events in enumerate(record.stages()):
        to_match = 0 if stage or record.rules.ante else record.rules.stakes
        if stage % 2 and record.rules.draws > 1:
            yield f"*** {DRAWS[stage // 2][0]} DRAW ***"
        for event in events[0 if stage else len(forced) :]:
            own = next(exchanges) if (event.player, event.verb) == (mine.player, "draw") else None
            yield from _lines(event, names[event.player], to_match, own)
            to_match = event.amount if event.verb in ("bet", "raise") else to_match


def _lines(event: Event, name: str, to_match: int, own: Exchange | None) -> Iterator[str]:
    if event.timed_out:
        yield f"{name} has timed out"
    if event.verb == "return":
        yield f"Uncalled bet ({event.amount}) returned to {name}"
    elif own and own.thrown:
        yield f"{name}: {_deed(event, to_match)} {_cards(own.thrown)}"
        yield f"Dealt to {name} {_cards(own.kept) + ' ' if own.kept else ''}{_cards(own.fresh)}"
    elif own:
        yield f"{name}: stands pat on {_cards(own.kept)}"
    else:
        yield f"{name}: {_deed(event, to_match)}{' and is all-in' * event.all_in}"


def _deed(event: Event, to_match: int) -> str:
    match event.verb:
        case "draw":
            return f"discards {event.amount} card{'s' * (event.amount > 1)}" if event.amount else "stands pat"
        case "raise":
            return f"raises {event.amount - to_match} to {event.amount}"
        case "bet" | "call":
            return f"{event.verb}s {event.amount}"
    return f"{event.verb}s"


def _ending(record: Record, names: dict[int, str]) -> Iterator[str]:
    if len(record.shown) > 1:
        yield "*** SHOW DOWN ***"
    for shown in record.shown:
        yield f"{names[shown.player]}: shows {_cards(shown.cards)} ({_name(shown.cards, record)})"
    sides = len(record.pots) - 1
    titles = ["main pot", *(f"side pot{f'-{n + 1}' * (sides > 1)}" for n in range(sides))] if sides else ["pot"]
    pots = list(zip(titles, record.pots, strict=False))
    for title, pot in reversed(pots):
        yield from (f"{names[winner]} collected {chips} from {title}" for winner, chips in pot.shares.items())
    yield "*** SUMMARY ***"
    each = "".join(f" {title.capitalize()} {pot.chips}." for title, pot in pots if sides > 0)
    yield f"Total pot {record.carried + sum(part.paid for part in record.players)}{each} | Rake 0"


def _outcome(record: Record, part: PlayerRecord) -> str:
    events = [event.verb for event in record.log if event.player == part.player]
    place = "(button) " * (part is record.players[-1]) + "".join(f"({verb}) " for verb in events if "blind" in verb)
    if shown := next((hand for hand in record.shown if hand.player == part.player), None):
        fate = f"won ({part.won})" if part.won else "lost"
        return f"{place}showed {_cards(shown.cards)} and {fate} with {_name(shown.cards, record)}"
    if part.won:
        return f"{place}collected ({part.won})"
    if draws := events.count("draw"):
        return f"{place}folded after the {DRAWS[draws - 1][1] + ' ' if record.rules.draws > 1 else ''}Draw"
    return f"{place}folded before the Draw"


def _name(cards: Cards, record: Record) -> str:
    game = record.rules.game
    if game is HIGH:
        return describe(cards, game)
    rank = game.rank(cards)
    return f"Lo: {high(as_high(rank)) if rank[0] == POOR_LOW else ','.join(card[0] for card in cards)}"


def _cards(cards: Cards) -> str:
    return f"[{' '.join(cards)}]"
