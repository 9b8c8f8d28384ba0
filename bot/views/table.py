"""The table's message: the lobby, a hand in progress, and a result."""

from collections.abc import Iterable

from bot.language import N_, _, ngettext, number
from bot.poker.hand.games import HIGH
from bot.poker.hand.state import Hand, Phase, Player
from bot.poker.people import Person
from bot.poker.table.moves import Ending
from bot.poker.table.state import PublicTable, Seat
from bot.poker.tournament.state import Tournament
from bot.views import buttons, results, story, tips, tournament
from bot.views import rules as told
from bot.views.screen import Screen
from bot.views.text import cards, dealer, dotted, game_name, lines, player_name, relative, small

GREEN, GOLD, GREY = 0x2E9E5B, 0xE0A526, 0x80848E
RECENT = 3
STANDINGS = 8
WAITING_NAMED = 5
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
    Ending.BROKEN: N_("Its players have moved to other tables."),
    Ending.TOO_FEW: N_("Too few had entered by the start."),
    Ending.NO_THREAD: N_("I couldn't keep a thread open for one of its tables."),
}
LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "expert": N_("expert")}


def board(table: PublicTable, previous: Hand | None = None) -> Screen:
    """The table as it stands. `previous` is the hand before its latest."""
    hand = table.hand
    if table.closed:
        return Screen([lines(_title(table), _result(table)), _farewell(table, table.closed)], accent=GREY)
    if table.live:
        return _in_play(table, table.live, previous)
    seats = lines(*(_seat(table, seat) for seat in table.seats), _moved(table), _waiting(table), _progress(table))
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


def over(tournament: Tournament) -> str:
    assert tournament.closed is not None
    unwon = [_("Nobody wins it, and the places go by stack.")] * (tournament.closed is not Ending.WON)
    return " ".join([_("**The tournament is over.**"), _(ENDINGS[tournament.closed]), *unwon])


def _farewell(table: PublicTable, ending: Ending) -> str:
    void = [_("Hand #{hand} is void.", hand=str(table.voided))] * bool(table.voided)
    if table.tournament and ending is not Ending.BROKEN:
        return lines(" ".join([over(table.tournament), *void]), tournament.standings(table.tournament, STANDINGS))
    why = [_("**This table has closed.**"), _(ENDINGS[ending]), *void]
    if table.tournament:
        return lines(" ".join(why), _moved(table))
    if table.practice and not table.tally:
        return " ".join([*why, _("The chips were for practice.")])
    return " ".join([*why, _("Everyone's chips are back in their wallets.")])


def _moved(table: PublicTable) -> str:
    people = table.tournament.entrants if table.tournament and table.moved else ()
    moves = [(player_name(person.name), table.moved[person.id]) for person in people if table.moved.get(person.id)]
    return lines(*(_("{name} has moved to {channel}.", name=name, channel=f"<#{channel}>") for name, channel in moves))


def _waiting(table: PublicTable) -> str | None:
    names = [player_name(waiter.person.name) for waiter in table.waiting]
    shown = ", ".join(names[:WAITING_NAMED] + ["…"] * (len(names) > WAITING_NAMED))
    return small(_("Waiting for a seat: {names}", names=shown)) if names else None


def _title(table: PublicTable) -> str:
    name = table.tournament and table.tournament.name and game_name(table.tournament.name)
    return dotted(told.title(table.rules, not table.tournament, table.number), name)


def computer_levels(people: Iterable[Person]) -> str:
    levels = ", ".join(dict.fromkeys(_(LEVELS[person.skill]) for person in people if person.skill))
    return levels and _("🤖 computer ({levels})", levels=levels)


def how_cards_come() -> str:
    return _("You play from your cards, which come by DM, or privately here if DMs are off. New? Try /help.")


def _phase(hand: Hand) -> str:
    if hand.rules.draws == 1:
        return _(PHASES[hand.phase])
    return _(PHASES_OF_SEVERAL[hand.phase], draw=hand.draws, draws=hand.rules.draws)


def _progress(table: PublicTable) -> str | None:
    levels = computer_levels(seat.person for seat in table.seats)
    if table.practice and not table.tournament and not (table.hand and table.hand.practice):
        chips = _("Practice from here on: your chips are back in your wallets, and these are free")
    elif table.practice:
        chips = _("practice chips") if table.live else _("Practice: the chips are free, and no wallet changes")
    else:
        chips = levels and _("Practice starts after this hand, and your chips then go back to your wallets")
    big_blind = table.live.rules.stakes if table.live else None
    return lines(
        tournament.progress(table.tournament, big_blind) if table.tournament else None, small(dotted(levels, chips))
    )


def _terms(table: PublicTable) -> str | None:
    if table.tournament:
        return None
    rules = table.rules
    terms = dotted(_("Buy-in {chips}", chips=rules.buy_in), ngettext("{count} seat", "{count} seats", rules.seats))
    return lines(_("**The table is open**"), told.aim(rules), terms)


def _next(table: PublicTable) -> str:
    when = relative(table.deadline)
    if table.countdown:
        return _("Next hand {when}", when=when)
    if table.tournament:
        return _held_up(table, table.tournament)
    if table.paused and table.can_deal:
        return _("**Paused.** The host's **Deal** resumes the game, or else the table closes {when}.", when=when)
    if table.paused:
        return _too_few_to_resume(table.deadline)
    if table.hand:
        return _("Waiting for players to press **Join**.")
    step = _("Press **Deal** when everyone is in.") if table.can_deal else _("Waiting for others to press **Join**.")
    return lines(step, small(how_cards_come()))


def _held_up(table: PublicTable, whole: Tournament) -> str:
    """Why a tournament's table is not about to deal."""
    if whole.paused and whole.deadline and table.on_hold:
        return _too_few_to_resume(whole.deadline)
    if whole.paused and whole.deadline:
        return _(
            "**Paused.** The host's **Deal** resumes the game, or else it resumes {when}.",
            when=relative(whole.deadline),
        )
    if whole.paused:
        return _("**Paused.** The host's **Deal** resumes the game.")
    if whole.clock_read is None:
        return _("Everyone is away. Press **Join** to play on.")
    if whole.hand_for_hand or whole.stopping:
        return _("Waiting for the other tables to finish their hands.")
    return _("Waiting for players from the other tables.")


def _too_few_to_resume(deadline: float) -> str:
    when = relative(deadline)
    return _(
        "**Paused**, with too few players here. Unless they **Join** and the host deals, it ends {when}.", when=when
    )


def _seat(table: PublicTable, seat: Seat) -> str:
    """Someone who holds no cards."""
    name = player_name(seat.person.name, seat.number)
    if seat.person.id == table.host and not table.live:
        name = _("{name} (host)", name=name)
    if not seat.stack:
        return dotted(name, _("out of chips"), seat.is_computer and _("rebuys for {chips}", chips=table.rules.buy_in))
    if seat.kicked:
        return dotted(name, number(seat.stack), _("removed") if table.tournament else _("leaving once the pot is won"))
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
        lines(*(row for _seat_number, row in sorted(rows)), _waiting(table)),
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
    return dotted(
        name,
        number(player.stack) if player.stack or player.folded else _("all-in"),
        player.drew and not player.folded and _drew(hand, player),
        _("folded") if player.folded else player.bet and _("bet {chips}", chips=player.bet),
        seat.stack and _("adding {chips}", chips=seat.stack),
        _absence(table, seat),
    )


def _absence(table: PublicTable, seat: Seat) -> str | None:
    if seat.present and not seat.kicked:
        return None
    if table.tournament:
        return _("removed") if seat.kicked else _("away")
    return _("leaving") if seat.leaving or seat.kicked else _("out next hand")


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
