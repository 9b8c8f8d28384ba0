"""The table's message: the lobby, a hand in progress, and a result."""

from bot.language import N_, _, ngettext, number
from bot.poker.hand.games import HIGH
from bot.poker.hand.state import Hand, Phase, Player
from bot.poker.table.moves import Ending
from bot.poker.table.state import PublicTable, Seat
from bot.views import buttons, games, results, story, tips, tournament
from bot.views import rules as told
from bot.views.screen import Screen
from bot.views.text import cards, dealer, dotted, hand_number, lines, player_name, relative, small

GREEN, GOLD, GREY = 0x2E9E5B, 0xE0A526, 0x80848E
RECENT = 3
PHASES = {
    Phase.FIRST_ROUND: N_("before the draw"),
    Phase.DRAW: N_("the draw"),
    Phase.LATER_ROUND: N_("after the draw"),
}
PHASES_OF_SEVERAL = {
    Phase.FIRST_ROUND: N_("before the first draw"),
    Phase.DRAW: N_("draw {draw} of {draws}"),
    Phase.LATER_ROUND: N_("after draw {draw} of {draws}"),
}
ENDINGS = {
    Ending.WON: N_("One player has all the chips."),
    Ending.ONLY_COMPUTERS: N_("Only computers were left."),
    Ending.EVERYONE_LEFT: N_("Everyone has left."),
    Ending.STOPPED: N_("It was stopped."),
    Ending.IDLE: N_("Nobody was playing."),
    Ending.PAUSE_RAN_OUT: N_("The pause ran out."),
    Ending.ADMIN: N_("An admin closed it."),
    Ending.CHANNEL_LOST: N_("I can no longer post in this channel."),
    Ending.BUG: N_("Something went wrong on my side."),
}
LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "expert": N_("expert")}


def board(table: PublicTable, previous: Hand | None = None) -> Screen:
    """The table as it stands. `previous` is the hand before its latest."""
    hand = table.hand
    if table.closed:
        return Screen([lines(_title(table), _result(table)), _farewell(table, table.closed)], accent=GREY)
    if table.live:
        return _in_play(table, table.live, previous)
    seats = lines(*(_seat(table, seat) for seat in table.seats), _progress(table))
    if hand:
        return Screen(
            [lines(_title(table), _result(table)), seats, lines(told.coming(table), _next(table))],
            buttons.between_hands(table, hand),
            GOLD,
        )
    restored = _("I was restored from a backup, so hand #{hand} is void.", hand=str(table.voided))
    return Screen(
        [
            lines(_title(table), restored if table.voided else _terms(table)),
            seats,
            lines(told.coming(table), _next(table)),
        ],
        buttons.lobby(table),
        GREEN,
    )


def _result(table: PublicTable) -> str | None:
    """The hands of a showdown are in a message of their own."""
    if (hand := table.hand) is None:
        return None
    names = story.names(hand)
    said = [f"**{line}**" for line in results.winners(hand)]
    if hand.passed_out and table.carried:
        said = [_("**Nobody opened. The pot of {chips} is carried.**", chips=hand.pot)]
    if len(hand.shown) < 2:
        said += story.showdown((), hand.shown, names, hand.rules.game) or [_recent(hand)]
    if table.tournament:
        said += [_("{name} is out.", name=names[p.id]) for p in hand.players if not p.stack + hand.won(p.id)]
    return lines(*said)


def closed() -> Screen:
    """For an old message of a table that we no longer know."""
    return Screen([_("**This table has closed.**")], accent=GREY)


def _farewell(table: PublicTable, ending: Ending) -> str:
    why = [_(ENDINGS[ending]), *[_("Hand #{hand} is void.", hand=str(table.voided))] * bool(table.voided)]
    if table.tournament and table.under_way:
        why += [_("Nobody wins it, and the places go by stack.")] * (ending is not Ending.WON)
        return lines(" ".join([_("**The tournament is over.**"), *why]), tournament.standings(table.tournament))
    chips = (
        _("The chips were for practice.")
        if table.practice and not table.tally
        else _("Everyone's chips are back in their wallets.")
    )
    return " ".join([_("**This table has closed.**"), *why, chips])


def _title(table: PublicTable) -> str:
    rules = table.rules
    game = games.title(rules.game)
    return small(
        dotted(
            game if rules.game is HIGH else f"**{game}**",
            told.draws(rules),
            table.hand and hand_number(table.number),
            told.stakes(rules),
            not table.under_way and told.blinds(rules),
            told.house_rules(rules),
        )
    )


def _phase(hand: Hand) -> str:
    if hand.rules.draws == 1:
        return _(PHASES[hand.phase])
    return _(PHASES_OF_SEVERAL[hand.phase], draw=hand.draws, draws=hand.rules.draws)


def _progress(table: PublicTable) -> str | None:
    levels = ", ".join(dict.fromkeys(_(LEVELS[seat.person.skill]) for seat in table.seats if seat.person.skill))
    if table.practice and not table.tournament and not (table.hand and table.hand.practice):
        chips = _("Practice from here on: your chips are back in your wallets, and these are free")
    elif table.practice or (levels and table.tournament):
        chips = _("practice chips") if table.live else _("Practice: the chips are free, and no wallet changes")
    else:
        chips = levels and _("Practice starts after this hand, and your chips then go back to your wallets")
    practice = dotted(levels and _("🤖 computer ({levels})", levels=levels), chips)
    return lines(
        tournament.progress(table, table.tournament) if table.tournament and table.under_way else None,
        practice and f"-# {practice}",
    )


def _terms(table: PublicTable) -> str:
    rules = table.rules
    aim = None if rules.game is HIGH else _(games.WORDS[rules.game_name].aim)
    if table.tournament:
        return lines(_("**A tournament is open**"), aim, tournament.terms(table, table.tournament))
    terms = dotted(_("Buy-in {chips}", chips=rules.buy_in), ngettext("{count} seat", "{count} seats", rules.seats))
    return lines(_("**The table is open**"), aim, terms)


def _next(table: PublicTable) -> str:
    when, enough = relative(table.deadline), len(table.ready) > 1
    if table.paused and table.under_way and enough:
        return _("**Paused.** The host's **Deal** resumes the game, or else it resumes {when}.", when=when)
    if table.paused and enough:
        return _("**Paused.** The host's **Deal** resumes the game, or else the table closes {when}.", when=when)
    if table.paused:
        return _(
            "**Paused**, with too few players here. Unless they **Join** and the host deals, it ends {when}.", when=when
        )
    if table.countdown:
        return _("Next hand {when}", when=when)
    if table.under_way:
        return _("Everyone is away. Press **Join** to play on.")
    if table.hand:
        return _("Waiting for players to press **Join**.")
    if table.tournament:
        step = (
            _("Press **Join** to enter. The host's **Deal** starts it.")
            if table.has_room
            else _("The host's **Deal** starts it.")
        )
    else:
        step = _("Press **Deal** when everyone is in.") if enough else _("Waiting for others to press **Join**.")
    return lines(
        step,
        "-# " + _("You play from your cards, which come by DM, or privately here if DMs are off. New? Try /help."),
    )


def _seat(table: PublicTable, seat: Seat) -> str:
    """Someone who holds no cards."""
    name = player_name(seat.person.name, seat.number)
    if seat.person.id == table.host and not table.live:
        name = _("{name} (host)", name=name)
    if not seat.stack:
        return dotted(name, _("out of chips"), seat.is_computer and _("rebuys for {chips}", chips=table.rules.buy_in))
    if seat.kicked:
        return dotted(name, number(seat.stack), _("leaving once the pot is won"))
    if not seat.present:
        return dotted(name, number(seat.stack), _("away") if table.tournament else _("sitting out"))
    return dotted(name, number(seat.stack), table.live and not table.stopping and _("in next hand"))


def _in_play(table: PublicTable, hand: Hand, previous: Hand | None) -> Screen:
    rows = [(player.seat, _player(table, hand, player)) for player in hand.players]
    rows += [(seat.number, _seat(table, seat)) for seat in table.seats if not table.playing(seat.person.id)]
    status = dotted(
        _("**Pot {chips}**", chips=hand.pot),
        hand.carried and _("{chips} carried", chips=hand.carried),
        _phase(hand),
        _("last hand") if table.stopping else table.paused and _("then a pause"),
    )
    seat = table.seat(hand.actor.id)
    assert seat is not None
    who, drawing = player_name(seat.person.name, seat.number), hand.phase is Phase.DRAW
    turn = _("**{name} to draw**", name=who) if drawing else _("**{name} to act**", name=who)
    tip = ("draw" if drawing else "bet") in seat.tips and (
        tips.for_drawing(hand) if drawing else tips.for_betting(hand)
    )
    last = previous and len(previous.shown) < 2 and hand.phase is Phase.FIRST_ROUND and results.last_hand(previous)
    blocks = [
        lines(_title(table), small(last or ""), _progress(table), told.just_changed(table), told.coming(table), status),
        lines(*(row for _seat_number, row in sorted(rows))),
        lines(
            _cut(table, hand),
            _recent(hand),
            dotted(turn, not seat.is_computer and relative(table.deadline)),
            small(tip or ""),
        ),
    ]
    return Screen(blocks, buttons.during(table, hand), GREEN)


def _player(table: PublicTable, hand: Hand, player: Player) -> str:
    name = player_name(player.name, player.seat)
    name = dealer(f"**{name}**" if player is hand.actor else name, player is hand.players[-1])
    seat = table.seat(player.id)
    if seat is None:
        return dotted(name, _("left"))
    away = (
        None
        if seat.present
        else _("away")
        if table.tournament
        else _("leaving")
        if seat.leaving
        else _("out next hand")
    )
    return dotted(
        name,
        number(player.stack) if player.stack or player.folded else _("all-in"),
        player.drew and not player.folded and _drew(hand, player),
        _("folded") if player.folded else player.bet and _("bet {chips}", chips=player.bet),
        seat.stack and _("adding {chips}", chips=seat.stack),
        _("leaving") if seat.kicked else away,
    )


def _drew(hand: Hand, player: Player) -> str:
    if hand.rules.draws == 1 and player.drew == (0,):
        return _("stood pat")
    return _("drew {counts}", counts=story.counts(hand, player))


def _recent(hand: Hand) -> str:
    names = story.names(hand)
    events = [event for event in hand.log[-RECENT - 1 :] if event.verb != "ante"][-RECENT:]
    return "-# " + dotted(*(story.tell(event, names) for event in events)) if events else ""


def _cut(table: PublicTable, hand: Hand) -> str | None:
    if not table.cut or hand.phase is not Phase.FIRST_ROUND:
        return None
    names = story.names(hand)
    drawn = ", ".join(f"{names[player]} {cards([card], HIGH)}" for player, card in table.cut)
    return "-# " + _("High card deals: {cards}", cards=drawn)
