"""What a tournament adds to the table's message."""

from bot.language import _, ngettext, number
from bot.poker.table.state import PublicTable
from bot.poker.tournament.state import BIG_BLINDS, STACK, Tournament, prizes
from bot.views.text import dotted, lines, player_name


def terms(table: PublicTable, tournament: Tournament) -> str:
    entry = _("Entry {chips}", chips=tournament.entry) if tournament.entry else _("Free entry")
    rise = ngettext("Blinds rise every hand", "Blinds rise every {count} hands", tournament.hands_a_level)
    seats = ngettext("{count} seat", "{count} seats", table.rules.seats)
    return lines(dotted(entry, _("{chips} chips each", chips=STACK), seats), rise, _prizes(table, tournament))


def progress(table: PublicTable, tournament: Tournament) -> str:
    """The blinds of the hand in progress, or else of the next, and those that follow."""
    level, rise = tournament.level, None
    now = _("Level {level} · blinds {blinds}", level=level + 1, blinds=_blinds(level))
    if left := tournament.hands_to_rise:
        rise = ngettext("{blinds} after {count} hand", "{blinds} after {count} hands", left, blinds=_blinds(level + 1))
    paid = _prizes(table, tournament)
    return lines("-# " + dotted(now, rise), paid and f"-# {paid}")


def _blinds(level: int) -> str:
    return f"{number(BIG_BLINDS[level] // 2)}/{number(BIG_BLINDS[level])}"


def _prizes(table: PublicTable, tournament: Tournament) -> str | None:
    paid = [number(prize) for prize in prizes(tournament.entry, len(table.entrants)) if prize]
    if not paid:
        return None
    if tournament.entrants:
        return ngettext("Prize: {chips}", "Prizes: {chips}", len(paid), chips=" / ".join(paid))
    return ngettext("Prize so far: {chips}", "Prizes so far: {chips}", len(paid), chips=" / ".join(paid))


def standings(tournament: Tournament) -> str:
    return lines(
        *(
            dotted(
                f"{finish.place}\\. {player_name(finish.person.name)}", finish.prize and f"**{number(finish.prize)}**"
            )
            for finish in tournament.standings
        )
    )
