"""A table's rules in a few words."""

from bot.language import _, ngettext, number
from bot.poker.hand.games import HIGH
from bot.poker.hand.rules import Rules
from bot.poker.table.state import PublicTable
from bot.poker.tournament.state import Tournament
from bot.views import games
from bot.views.screen import Screen
from bot.views.text import bold, dotted, duration, hand_number, lines, small

USUAL = Rules()


def title(rules: Rules, with_blinds: bool, hand: int = 0) -> str:
    """The first line of a table or a lobby."""
    game = games.title(rules.game) if rules.game is HIGH else bold(games.title(rules.game))
    return small(
        dotted(
            game,
            draws(rules),
            hand and hand_number(hand),
            stakes(rules),
            with_blinds and blinds(rules),
            house_rules(rules),
        )
    )


def aim(rules: Rules) -> str | None:
    """How the game is won, unless it is the plain one."""
    return None if rules.game is HIGH else _(games.WORDS[rules.game_name].aim)


def variant(rules: Rules) -> str:
    """The game, unless it is the plain one."""
    return dotted(rules.game is not HIGH and games.title(rules.game), draws(rules))


def draws(rules: Rules) -> str:
    return ngettext("{count} draw", "{count} draws", rules.draws) if rules.draws > 1 else ""


def stakes(rules: Rules) -> str:
    """In fixed limit the two figures are the bets. Otherwise they are the blinds, or with antes the least bet."""
    blinds = number(rules.stakes) if rules.ante else f"{number(rules.small_blind)}/{number(rules.stakes)}"
    if rules.fixed:
        limit = _("limit {small}/{big}", small=rules.stakes, big=2 * rules.stakes)
    elif rules.betting == "no-limit":
        limit = _("no limit {blinds}", blinds=blinds)
    else:
        limit = _("pot limit {blinds}", blinds=blinds)
    return dotted(rules.openers and _("jacks or better"), limit, rules.ante and _("ante {chips}", chips=rules.ante))


def blinds(rules: Rules) -> str:
    """Where `stakes` does not give them."""
    return "" if rules.ante or not rules.fixed else _("blinds {small}/{big}", small=rules.small_blind, big=rules.stakes)


def house_rules(rules: Rules) -> str:
    limited = rules.most_drawn < USUAL.most_drawn and _("draw up to {most}", most=rules.most_drawn)
    return dotted(
        _("draw up to 3, or 4 to an ace") if rules.four_to_an_ace else limited,
        not rules.last_card and _("the last card is never dealt"),
        not rules.odds and _("no odds"),
        rules.clock != USUAL.clock and _clock(rules),
    )


def _clock(rules: Rules) -> str:
    return _("{time} a turn", time=duration(rules.clock))


def in_full(rules: Rules) -> str:
    """What goes unsaid is as usual, but for the clock, which nobody should have to guess after a change."""
    clock = rules.clock == USUAL.clock and _clock(rules)
    return dotted(games.title(rules.game), draws(rules), stakes(rules), blinds(rules), house_rules(rules), clock)


def coming(table: PublicTable) -> str | None:
    if table.next_rules is None or table.stopping or table.closed:
        return None
    return _("**From the next hand:** {rules}", rules=in_full(table.next_rules))


def just_changed(table: PublicTable) -> str | None:
    if not (table.new_rules and table.live):
        return None
    aim = _(games.WORDS[table.rules.game_name].aim)
    return _("**New rules:** {rules}. {aim}", rules=in_full(table.rules), aim=aim)


def current_rules(game: PublicTable | Tournament) -> Screen:
    words, later = games.WORDS[game.rules.game_name], coming(game) if isinstance(game, PublicTable) else None
    return Screen([lines(in_full(game.rules), f"{_(words.aim)} {_(words.details)}", later)])


def changed(table: PublicTable, name: str) -> Screen:
    rules = table.next_rules or table.rules
    if table.hand is None:
        news = _("{name} changed the rules.", name=name)
    elif table.next_rules:
        news = _("{name} changed the rules, from the next hand.", name=name)
    else:
        news = _("{name} is keeping the rules as they are.", name=name)
    return Screen([lines(f"**{news}**", in_full(rules), _(games.WORDS[rules.game_name].aim))])
