"""How to play, on two screens."""

from collections.abc import Mapping

from bot.language import N_, _
from bot.poker.hand.cards import spell
from bot.poker.hand.ranking import rank
from bot.views import actions
from bot.views.art import rankings as art
from bot.views.hand_names import capitalised, category_name
from bot.views.screen import Button, Picture, Screen
from bot.views.text import cards

EXAMPLES = (
    "9h 8h 7h 6h 5h",
    "Qs Qh Qd Qc 4d",
    "8s 8h 8c Kd Kc",
    "Ad Jd 8d 5d 2d",
    "Tc 9d 8s 7h 6c",
    "7s 7d 7c Kh 2s",
    "Js Jh 4d 4c As",
    "Ts Th Ac 6d 3s",
    "Ah Qc 9s 6d 3h",
)
COMMANDS = {
    N_("Tables"): [
        "poker start",
        "poker tournament",
        "poker computer",
        "poker deal",
        "poker table",
    ],
    N_("Hosts"): ["poker pause", "poker kick", "poker stop"],
    N_("Your seat"): ["poker join", "poker rebuy", "poker sitout", "poker leave"],
    N_("Bets"): ["poker check", "poker call", "poker bet", "poker raise", "poker fold", "poker allin"],
    N_("Cards"): ["poker cards", "poker draw"],
    N_("Chips"): ["balance", "daily", "leaderboard"],
    N_("You"): ["history", "stats", "preferences"],
}


def how_to_play(ids: Mapping[str, int]) -> Screen:
    def mentions(commands: list[str]) -> str:
        return " ".join(f"</{command}:{ids.get(command.split()[0], 0)}>" for command in commands)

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
        "",
        *(f"**{_(topic)}** {mentions(commands)}" for topic, commands in COMMANDS.items()),
    ]
    return Screen(blocks, [[Button(_("What beats what"), actions.Help("rankings"))]])


def rankings() -> Screen:
    hands = [tuple(example.split()) for example in EXAMPLES]
    rows = tuple((capitalised(category_name(rank(hand)[0])), hand) for hand in hands)
    title = _("Hands, best first")
    blocks = [
        f"### {title}",
        *(f"{cards(hand)} {name}" for name, hand in rows),
        "",
        _("Between hands of one kind, the higher cards win. An ace is high, or low in 5-4-3-2-A."),
        _("Suits never break a tie."),
    ]
    alt = f"{title}. " + " ".join(f"{name}: {spell(hand)}." for name, hand in rows)
    return Screen(
        blocks, [[Button(_("How to play"), actions.Help("play"))]], picture=Picture(art.rankings, (rows,), alt)
    )
