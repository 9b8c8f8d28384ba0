"""A tournament's own message: its lobby, and then its scoreboard."""

from collections.abc import Iterable

from discord import ButtonStyle
from msgspec.structs import replace

from bot.language import _, ngettext, number
from bot.poker.people import Person
from bot.poker.table.state import PublicTable
from bot.poker.tournament.entries import objection_to_computers
from bot.poker.tournament.levels import BIG_BLINDS
from bot.poker.tournament.state import STACK, Tournament
from bot.views import actions, rules
from bot.views import tournament as told
from bot.views.notices import Notices
from bot.views.screen import Button, Screen
from bot.views.table import ENDINGS, GOLD, GREEN, GREY, computer_levels, how_cards_come, over
from bot.views.text import bold, dotted, fits, game_name, lines, player_name, relative, small

SHORT_NAME = 10  # Characters, where whole names would not fit.
MENTIONS = 60  # In one message. Discord allows 100, and 2,000 characters.
PODIUM = 3


def lobby(tournament: Tournament, tables: list[PublicTable]) -> Screen:
    name = tournament.name and f"### {game_name(tournament.name)}"
    if tournament.closed:
        return Screen([lines(rules.title(tournament.rules, False), name), _ending(tournament)], accent=GREY)
    heading = lines(
        rules.title(replace(tournament.rules, stakes=BIG_BLINDS[tournament.level]), not tournament.started), name
    )
    if tournament.started:
        state = lines(bold(told.field(tournament)), told.blinds(tournament), told.paid(tournament))
        blocks = [lines(heading, state), _who_is_where(tournament, tables), _running(tournament)]
    else:
        terms = lines(_("**A tournament is open**"), rules.aim(tournament.rules), told.terms(tournament))
        blocks = [lines(heading, terms), _entrants(tournament), lines(_next(tournament), small(how_cards_come()))]
    return Screen(blocks, _buttons(tournament), GOLD if tournament.started else GREEN)


def _buttons(tournament: Tournament) -> list[list[Button]]:
    """Once it has started, `Join` is the way back for the absent, and gives anyone else a link to their table."""
    can_deal = tournament.paused if tournament.started else len(tournament.entrants) > 1 and bool(tournament.people)
    row = [
        Button(
            _("Join"), actions.Join(tournament.id), ButtonStyle.primary, not (tournament.has_room or tournament.started)
        ),
        Button(
            _("Deal"),
            actions.Deal(tournament.id, 0),
            ButtonStyle.success if can_deal else ButtonStyle.secondary,
            not can_deal,
        ),
        Button(_("Leave"), actions.Leave(tournament.id)),
    ]
    alone = len(tournament.entrants) == 1 and not objection_to_computers(tournament)
    return [row, [Button(_("Add a computer player"), actions.AddComputer(tournament.id))] * alone]


def _names(people: Iterable[Person], longest: int | None) -> str:
    return ", ".join(player_name(person.name[:longest]) for person in people)


def _entrants(tournament: Tournament) -> str:
    levels = computer_levels(tournament.entrants)
    practice = levels and small(dotted(levels, _("Practice: the chips are free, and no wallet changes")))
    if not (tournament.organiser or tournament.in_threads):
        names = [(player_name(person.name), person.id == tournament.host) for person in tournament.entrants]
        return lines(*(dotted(_("{name} (host)", name=n) if host else n, number(STACK)) for n, host in names), practice)
    count = ngettext("{count} entrant", "{count} entrants", len(tournament.entrants))
    host = tournament.person(tournament.host)
    top = dotted(bold(count), host and _("run by {name}", name=player_name(host.name)))
    lists = (_names(tournament.entrants, longest) for longest in (None, SHORT_NAME))
    return lines(top, next(filter(fits, lists), None), practice)


def _who_is_where(tournament: Tournament, tables: list[PublicTable]) -> str:
    """With whole names, shortened ones, or only counts: whichever fits in a message."""

    def place(table: PublicTable) -> str:
        return _("Table {table}", table=table.table_number) if table.needs_thread else f"<#{table.channel}>"

    for longest in (None, SHORT_NAME):
        text = lines(*(dotted(place(table), _names((s.person for s in table.seats), longest)) for table in tables))
        if fits(text):
            return text
    counts = [dotted(place(table), ngettext("{count} player", "{count} players", len(table.seats))) for table in tables]
    return lines(*counts, small(_("Press **Join** to find your table.")))


def _next(tournament: Tournament) -> str:
    if tournament.starts:
        starts = _(
            "It starts {date}, {when}.", date=f"<t:{round(tournament.starts)}:f>", when=relative(tournament.starts)
        )
        return starts + " " + _("Press **Join** to enter.") if tournament.has_room else starts
    if tournament.has_room:
        return _("Press **Join** to enter. The host's **Deal** starts it.")
    return _("The host's **Deal** starts it.")


def _running(tournament: Tournament) -> str:
    if tournament.stopping:
        return _("It ends once the hands in progress are over.")
    if tournament.paused:
        return _("**Paused.** The host's **Deal** resumes the game.")
    return _("Everyone is away. Press **Join** to play on.") if tournament.deadline else ""


def _ending(tournament: Tournament) -> str:
    assert tournament.closed is not None
    if tournament.started:
        return lines(over(tournament), told.standings(tournament))
    refund = [_("Every entry is back in its wallet.")] * bool(tournament.entry)
    return " ".join([_("**The tournament is cancelled.**"), _(ENDINGS[tournament.closed]), *refund])


def _called(people: Iterable[Person]) -> list[tuple[tuple[int, ...], str]]:
    """As many of them as one message can ping, and their mentions."""
    users = [person.user for person in people]
    groups = [tuple(users[start : start + MENTIONS]) for start in range(0, len(users), MENTIONS)]
    return [(group, " ".join(f"<@{user}>" for user in group)) for group in groups]


def reminders(tournament: Tournament, link: str) -> Notices:
    if not (tournament.reminded and tournament.starts) or tournament.started or tournament.closed:
        return {}
    text = dotted(
        tournament.name and bold(game_name(tournament.name)),
        _("Your tournament starts {when}.", when=relative(tournament.starts)),
        link,
    )
    return {
        f"reminder:{round(tournament.starts)}:{part}": Screen([text, mentions], pings=users)
        for part, (users, mentions) in enumerate(_called(tournament.people))
    }


def announcement(tournament: Tournament, role: int) -> Screen:
    mention = "@everyone" if role == tournament.guild else f"<@&{role}>"
    return Screen([_("{role}, a poker tournament is open. Press **Join** above to enter.", role=mention)], role=mention)


def last_word(tournament: Tournament) -> list[Screen]:
    """For the channel, as the lobby may be far above by now. They are cards, so they are never taken for old pings."""
    name = tournament.name and f"### {game_name(tournament.name)}"
    if tournament.started:
        [(users, mentions), *_more] = _called(each.person for each in tournament.standings if each.prize) or [((), "")]
        paid = mentions and _("The prizes are in the wallets of {players}.", players=mentions)
        return [
            Screen([lines(name, over(tournament), told.standings(tournament, PODIUM)), paid], accent=GREY, pings=users)
        ]
    return [
        Screen([lines(name, _ending(tournament)), mentions], accent=GREY, pings=users)
        for users, mentions in _called(tournament.people)
    ]


def turned_away(people: Iterable[Person]) -> list[Screen]:
    text = _(
        "I couldn't make a thread for your table, so you're not in this tournament. Any entry is back in your wallet."
    )
    return [Screen([text, mentions], accent=GREY, pings=users) for users, mentions in _called(people)]


def last_word_by_dm(tournament: Tournament, player: int) -> Screen:
    """Where the channel is gone."""
    news = told.own_finish(tournament, player) if tournament.started else _ending(tournament)
    return Screen([dotted(tournament.name and bold(game_name(tournament.name)), f"<#{tournament.channel}>"), news])


def thread_name(tournament: Tournament, table: PublicTable, named: bool) -> str:
    """Discord shows it as plain text."""
    return dotted((named and tournament.name) or _("Poker"), _("Table {table}", table=table.table_number))
