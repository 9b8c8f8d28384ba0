"""How to play, on three screens."""

from collections.abc import Mapping

from bot.language import N_, _, capitalised
from bot.poker.hand.games import GAMES, HIGH, Game
from bot.views import actions
from bot.views.art import rankings as art
from bot.views.games import WORDS, title
from bot.views.screen import Button, Picture, Screen
from bot.views.text import cards, player_name, small

COMMANDS = {
    N_("Tables"): [
        "poker start",
        "poker tournament",
        "poker computer",
        "poker deal",
        "poker table",
        "poker tables",
    ],
    N_("Hosts"): ["poker rules", "poker pause", "poker kick", "poker stop"],
    N_("Your seat"): ["poker join", "poker rebuy", "poker sitout", "poker leave"],
    N_("Bets"): ["poker check", "poker call", "poker bet", "poker raise", "poker fold", "poker allin"],
    N_("Cards"): ["poker cards", "poker draw"],
    N_("Chips"): ["balance", "daily", "leaderboard"],
    N_("You"): ["history", "stats", "preferences"],
}


def _mentions(ids: Mapping[str, int], *commands: str) -> str:
    return " ".join(f"</{command}:{ids.get(command.split()[0], 0)}>" for command in commands)


def how_to_play(ids: Mapping[str, int], game: Game, policy: str | None, host: str) -> Screen:
    """`game` is the one being played where they asked. `policy` is a link, and `host` is who runs the bot."""
    if policy:
        report = _("To report a problem, use the contact in the [privacy policy](<{link}>).", link=policy)
    else:
        report = _(
            "To report a problem, or to ask about your data, contact {name}, who runs this bot.", name=player_name(host)
        )
    blocks = [
        "### " + _("Five Card Draw"),
        _("Win the pot with the best five cards, or by making everyone else fold. The chips are just for fun."),
        _(
            "1. **Deal.** Small forced bets, the blinds or antes, start the pot. "
            "Your five cards come privately, by DM or with **My cards**, with the buttons to play them."
        ),
        _("2. **Bet.** *Call* to match the bet, *raise* it, or *fold* to give up. With nothing to match, *check*."),
        _("3. **Draw.** Tap cards to swap for new ones, or *stand pat* to keep all five."),
        _("4. **Bet again.** Then the best hand wins."),
        "",
        _("In *limit 10/20*, every bet or raise is 10 before the draw and 20 after it."),
        _("With two or three draws, a betting round follows each, and limit bets double after the second."),
        *[f"**{title(game)}** · {_(WORDS[game.name].aim)}"] * (game is not HIGH),
        "",
        _(
            "{start} opens a table, and {tables} finds one.",
            start=_mentions(ids, "poker start"),
            tables=_mentions(ids, "poker tables"),
        ),
        small(report),
    ]
    pages = [
        Button(_("What beats what"), actions.Help("rankings", game.name)),
        Button(_("Commands"), actions.Help("commands", game.name)),
    ]
    return Screen(blocks, [pages])


def all_commands(ids: Mapping[str, int], game: Game) -> Screen:
    blocks = [f"**{_(topic)}** {_mentions(ids, *commands)}" for topic, commands in COMMANDS.items()]
    return Screen(blocks, [[Button(_("How to play"), actions.Help("play", game.name))]])


def rankings(game: Game) -> Screen:
    words = WORDS[game.name]
    hands = [tuple(example.split()) for example in words.examples]
    rows = tuple((capitalised(words.name_example(game.rank(hand))), hand) for hand in hands)
    heading = _("Hands, best first") if game is HIGH else _("{game}: hands, best first", game=title(game))
    blocks = [
        f"### {heading}",
        *(f"{cards(hand, game)} {name}" for name, hand in rows),
        "",
        f"{_(words.aim)} {_(words.details)}",
        _("Suits never break a tie."),
    ]
    alt = f"{heading}. " + " ".join(f"{name}: {game.spell(hand)}." for name, hand in rows)
    others = [
        Button(title(other), actions.Help("rankings", other.name)) for other in GAMES.values() if other is not game
    ]
    back = Button(_("How to play"), actions.Help("play", game.name))
    return Screen(blocks, [[back], others], picture=Picture(art.rankings, (rows, game, words.palette), alt))
