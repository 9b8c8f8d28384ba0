"""The table's message: the lobby, a hand in progress, and a result."""

from discord import ActionRow, Container, Message, TextDisplay

from bot.poker.betting import legal
from bot.poker.hand import Hand, Phase, Player
from bot.poker.rules import Rules
from bot.poker.table import Public, Seat
from bot.views import buttons, story, tournament
from bot.views.screen import Screen
from bot.views.text import cards, dotted, lines, plain, relative

GREEN, GOLD, GREY = 0x2E9E5B, 0xE0A526, 0x80848E
TITLE = "-# Five Card Draw"
RECENT = 3
CLOSED = Screen(["**This table has closed.** Everyone's chips are back in their wallets."], accent=GREY)
PHASES = {Phase.FIRST_ROUND: "before the draw", Phase.DRAW: "the draw", Phase.SECOND_ROUND: "after the draw"}


def board(table: Public, void: Hand | None = None) -> Screen:
    """The table as it stands. `void` is the hand that its closing cut short."""
    if table.closed:
        lost = f" Hand #{void.number} is void." if void else ""
        notice = f"**This table has closed.** {table.closed}{lost} Everyone's chips are back in their wallets."
        if table.tournament and table.under_way:
            notice = f"**The tournament is over.** {table.closed}{lost}\n{tournament.standings(table.tournament)}"
        return Screen([*result(table).blocks, notice], accent=GREY)
    if table.live:
        return _in_play(table, table.live)
    seats = lines(*(_seat(table, seat) for seat in table.seats))
    if table.hand is None:
        return Screen(
            [lines(_title(table), _terms(table)), lines(seats, _progress(table)), _next(table)],
            buttons.between_hands(table),
            GREEN,
        )
    return Screen(
        [*result(table).blocks, lines(seats, _progress(table), _next(table))], buttons.between_hands(table), GOLD
    )


def result(table: Public) -> Screen:
    """What stays in the channel once a hand is done."""
    hand = table.hand
    if hand is None:
        return Screen([_title(table)], accent=GREY)
    names = _names(hand)
    won = [f"**{line}**" for line in story.winners(hand.pots, hand.shown, names)]
    if hand.passed_out:
        won = ["**Nobody opened.**" if table.closed else f"**Nobody opened. The pot of {hand.pot:,} is carried.**"]
    shown = story.showdown(hand.shown, names) or [_recent(hand)]
    if table.tournament:
        shown += [f"{names[p.id]} is out." for p in hand.players if not p.stack + hand.won(p.id)]
    return Screen([lines(_title(table), *won), lines(*shown)], accent=GREY)


def is_upkept(message: Message) -> bool:
    """Whether one of our messages is a table or a notice, as opposed to an answer that is sent and forgotten."""
    match message.components:
        case [Container(children=[TextDisplay(content=content), *_])]:
            return content.startswith(TITLE)
    return message.content.startswith("<@") and not message.flags.ephemeral


def looks_live(message: Message) -> bool:
    """A table with buttons, or a notice. A finished hand's result is meant to stay."""
    match message.components:
        case [Container(children=[*_, last])]:
            return is_upkept(message) and isinstance(last, ActionRow)
    return is_upkept(message)


def _title(table: Public) -> str:
    return dotted(TITLE, table.hand and f"Hand #{table.number}", game(table.rules))


def game(rules: Rules) -> str:
    limit = "limit" if rules.fixed else rules.betting.replace("-", " ")
    return dotted(
        rules.openers and "jacks or better", f"{limit} {_stakes(rules)}", rules.ante and f"ante {rules.ante:,}"
    )


def _stakes(rules: Rules) -> str:
    """The bets in fixed limit, and otherwise the blinds, or with antes the least bet."""
    if rules.fixed:
        return f"{rules.stakes:,}/{2 * rules.stakes:,}"
    return f"{rules.stakes:,}" if rules.ante else f"{rules.small_blind:,}/{rules.stakes:,}"


def _progress(table: Public) -> str | None:
    levels = dict.fromkeys(seat.person.level for seat in table.seats if seat.person.level)
    practice = f"-# 🤖 computer ({', '.join(levels)}) · not counted in winnings" if levels else None
    return lines(tournament.progress(table, table.tournament) if table.tournament and table.hand else None, practice)


def _terms(table: Public) -> str:
    rules = table.rules
    if table.tournament:
        return lines("**A tournament is open**", tournament.terms(table, table.tournament))
    return "**The table is open**\n" + dotted(
        f"Buy-in {rules.buy_in:,}",
        rules.fixed and not rules.ante and f"blinds {rules.small_blind:,}/{rules.stakes:,}",
        f"{rules.seats} seats",
        rules.most_drawn < 5 and f"draw up to {rules.most_drawn}",
        not rules.last_card and "the last card is never dealt",
    )


def _next(table: Public) -> str:
    if table.paused:
        return f"**Paused.** The host's **Deal** resumes the game. The pause ends {relative(table.deadline)}."
    if table.countdown:
        return f"Next hand {relative(table.deadline)}"
    if table.under_way:
        return "Everyone is away. Press **Join** to play on."
    if table.hand:
        return "Waiting for players to press **Join**."
    step = "Press **Deal** when everyone is in." if len(table.ready) > 1 else "Waiting for others to press **Join**."
    if table.tournament:
        step = "Press **Join** to enter. The host's **Deal** starts it."
    return f"{step}\n-# Cards come by DM, unless your /preferences say not. New? Try /help."


def _seat(table: Public, seat: Seat) -> str:
    """Someone who holds no cards."""
    name = plain(seat.person.name) + (" (host)" if seat.person.id == table.host and not table.live else "")
    if not seat.stack:
        return dotted(name, "out of chips")
    if seat.person.user in table.barred:
        return dotted(name, f"{seat.stack:,}", "leaving once the pot is won")
    return dotted(
        name,
        f"{seat.stack:,}",
        ("away" if table.tournament else "sitting out") if not seat.present else table.live and "in next hand",
    )


def _in_play(table: Public, hand: Hand) -> Screen:
    rows = [(player.seat, _player(table, hand, player)) for player in hand.players]
    rows += [(seat.number, _seat(table, seat)) for seat in table.seats if not table.playing(seat.person.id)]
    status = dotted(
        f"**Pot {hand.pot:,}**",
        hand.carried and f"{hand.carried:,} carried",
        PHASES[hand.phase],
        "last hand" if table.stopping else table.paused and "then a pause",
    )
    seat = table.seat(hand.actor.id)
    assert seat is not None
    step = "to draw" if hand.phase is Phase.DRAW else "to act"
    turn = f"<@{seat.person.user}> {step} · {relative(table.deadline)}"
    if seat.person.level:
        turn = f"{plain(seat.person.name)} {step}"
    blocks = [
        lines(_title(table), _progress(table), status),
        lines(*(row for _, row in sorted(rows))),
        lines(_cut(table, hand), _recent(hand), turn, _tip(hand) if seat.novice else None),
    ]
    return Screen(blocks, buttons.during(table, hand), GREEN)


def _player(table: Public, hand: Hand, player: Player) -> str:
    name = plain(player.name)
    name = (f"**{name}**" if player is hand.actor else name) + (" (dealer)" if player is hand.players[-1] else "")
    seat = table.seat(player.id)
    if seat is None:
        return dotted(name, "left")
    return dotted(
        name,
        f"{player.stack:,}" if player.stack or player.folded else "all-in",
        player.drew is not None and not player.folded and (f"drew {player.drew}" if player.drew else "stood pat"),
        "folded" if player.folded else player.bet and f"bet {player.bet:,}",
        seat.stack and f"adding {seat.stack:,}",
        "leaving"
        if seat.leaving or seat.person.user in table.barred
        else not seat.present and ("away" if table.tournament else "out next hand"),
    )


def _names(hand: Hand) -> dict[int, str]:
    return {player.id: plain(player.name) for player in hand.players}


def _recent(hand: Hand) -> str:
    names = _names(hand)
    events = [event for event in hand.log[-RECENT - 1 :] if event.verb != "ante"][-RECENT:]
    return "-# " + dotted(*(story.tell(event, names) for event in events)) if events else ""


def _cut(table: Public, hand: Hand) -> str | None:
    if not table.cut or hand.phase is not Phase.FIRST_ROUND:
        return None
    names = _names(hand)
    return "-# High card deals: " + ", ".join(f"{names[player]} {cards([card])}" for player, card in table.cut)


def _tip(hand: Hand) -> str:
    if hand.phase is Phase.DRAW:
        return "-# Tip: keep any pairs or better and swap the rest. With a straight or flush, stand pat."
    if hand.needs_openers:
        return "-# Tip: the first bet needs a pair of jacks or better. Without one, check."
    if legal(hand).call:
        return "-# Tip: call to stay in, raise with a strong hand, or fold to give up."
    return "-# Tip: checking is free. Put in more if you think your hand is best."
