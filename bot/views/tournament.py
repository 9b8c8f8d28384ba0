"""What a tournament adds to the table's message."""

from bot.poker.table import Public
from bot.poker.tournament import BIG_BLINDS, STACK, Tournament, prizes
from bot.views.text import count, dotted, lines, plain


def terms(table: Public, tournament: Tournament) -> str:
    entry = f"Entry {tournament.entry:,}" if tournament.entry else "Free entry"
    rise = f"Blinds rise every {tournament.hands_a_level} hands"
    return lines(dotted(entry, f"{STACK:,} chips each", f"{table.rules.seats} seats"), rise, _prizes(table, tournament))


def progress(table: Public, tournament: Tournament) -> str:
    rise = None
    if left := tournament.hands_to_rise:
        big = BIG_BLINDS[tournament.level + 1]
        rise = f"blinds rise to {big // 2:,}/{big:,} " + (
            "next hand" if left == 1 and table.live else f"in {count(left, 'hand')}"
        )
    paid = _prizes(table, tournament)
    return lines("-# " + dotted(f"Level {tournament.level + 1}", rise), paid and f"-# {paid}")


def _prizes(table: Public, tournament: Tournament) -> str | None:
    paid = [f"{prize:,}" for prize in prizes(tournament.entry, len(table.entrants)) if prize]
    return (
        f"Prize{'s' * (len(paid) > 1)}{'' if tournament.entrants else ' so far'}: {' / '.join(paid)}" if paid else None
    )


def standings(tournament: Tournament) -> str:
    return lines(
        *(
            dotted(f"{finish.place}\\. {plain(finish.person.name)}", finish.prize and f"**{finish.prize:,}**")
            for finish in tournament.standings
        )
    )
