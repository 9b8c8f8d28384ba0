"""One player's cards, and the picker for their discards. Only that player may be sent this."""

from discord import ButtonStyle

from bot.language import _
from bot.poker.hand.cards import label, spell
from bot.poker.hand.state import Holding, Phase, Player
from bot.poker.table.state import PublicTable
from bot.views import actions
from bot.views.art import hand as art
from bot.views.hand_names import describe
from bot.views.odds import odds
from bot.views.screen import Button, Picture, Screen
from bot.views.text import cards, dotted, hand_in, lines


def panel(table: PublicTable, player: Player, holding: Holding) -> Screen:
    heading = dotted(hand_in(table.number, table.channel), f"**{describe(holding.cards)}**")
    picking = table.live is not None and player.drew is None and not player.folded
    row = [_card(table, holding, position, picking) for position in range(5)]
    link = Button(_("Go to table"), url=f"https://discord.com/channels/{table.guild}/{table.channel}")
    alt = _("Your hand: {cards}.", cards=spell(holding.cards))
    if holding.fresh:
        alt += " " + _("New: {cards}.", cards=spell(holding.fresh))
    picture = Picture(art.hand, (holding.cards, holding.fresh), alt)
    betting = (
        table.live is not None
        and not player.folded
        and player.stack > 0
        and not (picking and table.live.phase is Phase.DRAW)
    )
    more = [_check_or_fold(table, player, holding), link] if betting else [link]
    queued = _("You'll check if it's free, or else fold.") if holding.check_or_fold and betting else None
    if not picking:
        return Screen([heading, lines(_settled(player, holding), queued)], [row, more], picture=picture)
    seat = table.seat(player.id)
    tip = "-# " + _("Tip: you bet at the table, and swap cards here, once, between the two rounds.")
    text = lines(_choice(holding, table.rules.odds), queued, tip if seat and seat.novice else None)
    return Screen([heading, text], [row, [_confirm(table, holding)], more], picture=picture)


def _check_or_fold(table: PublicTable, player: Player, holding: Holding) -> Button:
    assert table.hand is not None
    target = actions.CheckOrFold(
        table.id, table.number, not holding.check_or_fold, table.hand.round, table.hand.actions(player.id)
    )
    return Button(_("Cancel check or fold") if holding.check_or_fold else _("Check or fold"), target)


def _card(table: PublicTable, holding: Holding, position: int, picking: bool) -> Button:
    card, marked = holding.cards[position], picking and position in holding.marks
    style = ButtonStyle.danger if marked else ButtonStyle.success if card in holding.fresh else ButtonStyle.secondary
    target = actions.Mark(table.id, table.number, position, not marked)
    return Button(("✕" if marked else "") + label(card), target, style, disabled=not picking)


def _confirm(table: PublicTable, holding: Holding) -> Button:
    text = _("Draw {count}", count=len(holding.marks)) if holding.marks else _("Stand pat: keep all five")
    target = actions.Draw(table.id, table.number, "".join(map(str, holding.marks)))
    return Button(text + " ✓" * holding.queued, target, ButtonStyle.success if holding.queued else ButtonStyle.primary)


def _choice(holding: Holding, with_odds: bool) -> str:
    thrown = [holding.cards[position] for position in holding.marks]
    kept = [card for card in holding.cards if card not in thrown]
    if kept and thrown:
        split = _("Keep {kept} · throw {thrown}", kept=cards(kept), thrown=cards(thrown))
    else:
        split = _("Keep {kept}", kept=cards(kept)) if kept else _("Throw {thrown}", thrown=cards(thrown))
    if thrown and with_odds:
        split += f"\n-# {odds(holding.cards, tuple(kept))}"
    if holding.queued:
        return lines(split, _("Queued for your turn to draw. Tap a card to change it."))
    return split if thrown else lines(split, _("Tap the cards to throw away."))


def _settled(player: Player, holding: Holding) -> str:
    if player.folded:
        return dotted(cards(holding.cards), _("you folded"))
    new = _("new: {cards}", cards=cards(holding.fresh)) if holding.fresh else player.drew == 0 and _("you stood pat")
    return dotted(cards(holding.cards), new)
