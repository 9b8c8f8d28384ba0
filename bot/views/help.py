"""How to play, on two screens."""

from collections.abc import Mapping

from bot.poker.cards import spell
from bot.views.art import rankings as art
from bot.views.screen import Button, Picture, Screen, address
from bot.views.text import cards

RANKINGS = {
    "Straight flush": "9h 8h 7h 6h 5h",
    "Four of a kind": "Qs Qh Qd Qc 4d",
    "Full house": "8s 8h 8c Kd Kc",
    "Flush": "Ad Jd 8d 5d 2d",
    "Straight": "Tc 9d 8s 7h 6c",
    "Three of a kind": "7s 7d 7c Kh 2s",
    "Two pair": "Js Jh 4d 4c As",
    "Pair": "Ts Th Ac 6d 3s",
    "High card": "Ah Qc 9s 6d 3h",
}
COMMANDS = {
    "Tables": [
        "poker start",
        "poker tournament",
        "poker computer",
        "poker deal",
        "poker table",
    ],
    "Hosts": ["poker pause", "poker kick", "poker stop"],
    "Your seat": ["poker join", "poker rebuy", "poker sitout", "poker leave"],
    "Bets": ["poker check", "poker call", "poker bet", "poker raise", "poker fold", "poker allin"],
    "Cards": ["poker cards", "poker draw"],
    "Chips": ["balance", "daily", "leaderboard"],
    "You": ["history", "stats", "preferences"],
}


def how_to_play(ids: Mapping[str, int]) -> Screen:
    def mentions(commands: list[str]) -> str:
        return " ".join(f"</{command}:{ids.get(command.split()[0], 0)}>" for command in commands)

    blocks = [
        "### Five Card Draw",
        "Win the pot with the best five cards, or by making everyone else fold. The chips are just for fun.",
        "1. **Deal.** Two players put in small forced bets, the blinds. Your five cards come by DM, "
        "or press **My cards**.",
        "2. **Bet.** *Call* to match the bet, *raise* it, or *fold* to give up. With nothing to match, *check*.",
        "3. **Draw.** Tap any cards to swap for new ones, or *stand pat* to keep all five.",
        "4. **Bet again.** Then the best hand wins.",
        "",
        *(f"**{topic}** {mentions(commands)}" for topic, commands in COMMANDS.items()),
    ]
    return Screen(blocks, [[Button("What beats what", address("help", "rankings"))]])


def rankings() -> Screen:
    blocks = [
        "### Hands, best first",
        *(f"{cards(example.split())} {name}" for name, example in RANKINGS.items()),
        "",
        "Between hands of one kind, the higher cards win. An ace is high, or low in 5-4-3-2-A.",
        "Suits never break a tie.",
    ]
    rows = tuple((name, tuple(example.split())) for name, example in RANKINGS.items())
    alt = "Hands, best first. " + " ".join(f"{name}: {spell(example)}." for name, example in rows)
    return Screen(
        blocks, [[Button("How to play", address("help", "play"))]], picture=Picture(art.rankings, (rows,), alt)
    )
