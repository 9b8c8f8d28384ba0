"""One player's cards, and the picker for their discards. Only that player may be sent this."""

from discord import ButtonStyle

from bot.poker.cards import label
from bot.poker.hand import Holding, Player
from bot.poker.ranking import describe
from bot.poker.table import Public
from bot.views.odds import odds
from bot.views.screen import Button, Screen, address
from bot.views.text import cards, dotted, lines


def panel(table: Public, player: Player, holding: Holding) -> Screen:
    heading = f"Hand #{table.number} in <#{table.channel}> · **{describe(holding.cards)}**"
    picking = table.live is not None and player.drew is None and not player.folded
    row = [_card(table, holding, position, picking) for position in range(5)]
    link = Button("Go to table", url=f"https://discord.com/channels/{table.guild}/{table.channel}")
    if not picking:
        return Screen([heading, _settled(player, holding)], [row, [link]])
    seat = table.seat(player.id)
    tip = "-# Tip: bet at the table first. Then you may swap cards once, to improve your hand."
    text = lines(_choice(holding, table.rules.odds), tip if seat and seat.novice else None)
    return Screen([heading, text], [row, [_confirm(table, holding), link]])


def _card(table: Public, holding: Holding, position: int, picking: bool) -> Button:
    card, marked = holding.cards[position], picking and position in holding.marks
    style = ButtonStyle.danger if marked else ButtonStyle.success if card in holding.fresh else ButtonStyle.secondary
    target = address("mark", table.id, table.number, position, int(not marked))
    return Button(("✕ " if marked else "") + label(card), target, style, disabled=not picking)


def _confirm(table: Public, holding: Holding) -> Button:
    text = f"Draw {len(holding.marks)}" if holding.marks else "Stand pat: keep all five"
    target = address("draw", table.id, table.number, "".join(map(str, holding.marks)))
    return Button(text + " ✓" * holding.queued, target, ButtonStyle.success if holding.queued else ButtonStyle.primary)


def _choice(holding: Holding, with_odds: bool) -> str:
    thrown = [holding.cards[position] for position in holding.marks]
    kept = [card for card in holding.cards if card not in thrown]
    split = dotted(kept and f"Keep {cards(kept)}", thrown and f"{'throw' if kept else 'Throw'} {cards(thrown)}")
    if thrown and with_odds:
        split += f"\n{odds(holding.cards, tuple(kept))}"
    if holding.queued:
        return f"{split}\nQueued for your turn to draw. Tap a card to change it."
    return f"{split}\nTap the cards to throw away{', then press Draw' * bool(thrown)}."


def _settled(player: Player, holding: Holding) -> str:
    if player.folded:
        return dotted(cards(holding.cards), "you folded")
    new = f"new: {cards(holding.fresh)}" if holding.fresh else player.drew == 0 and "you stood pat"
    return dotted(cards(holding.cards), new)
