"""How a hand ended: for the channel, for one player, and in a line above the next hand."""

from bot.language import _, number
from bot.poker.hand.state import Hand, Shown
from bot.poker.table.state import PublicTable
from bot.views import story, tournament
from bot.views.art import showdown as art
from bot.views.art.lettering import if_drawable, legible
from bot.views.games import WORDS, describe
from bot.views.rules import variant
from bot.views.screen import Picture, Screen
from bot.views.text import cards, dotted, hand_number, lines, small


def winners(hand: Hand) -> list[str]:
    return story.winners(hand.pots, hand.shown, story.names(hand), hand.rules.game) or [_("Nobody opened")]


def showdown(hand: Hand) -> Screen | None:
    """The one message that a hand leaves in the channel. Its text says all that its picture does."""
    if len(hand.shown) < 2:
        return None
    names, captions, game = story.names(hand), {}, hand.rules.game
    for player in hand.players:
        captions[player.id] = player.name
        if not legible(player.name):  # The picture's font cannot spell it, so both give the seat.
            captions[player.id] = if_drawable(_("Seat {seat}", seat=player.seat), f"#{player.seat}")
            names[player.id] = _("{name} (seat {seat})", name=names[player.id], seat=player.seat)
    rows = tuple(_row(hand, shown, captions[shown.player]) for shown in hand.shown)
    told = [f"{' '.join(filter(None, [row.name, row.won]))}: {game.spell(row.cards)}." for row in rows]
    title = dotted(hand_number(hand.number), variant(hand.rules))
    text = [
        small(title),
        *(f"**{line}**" for line in winners(hand)),
        *story.showdown(hand.pots, hand.shown, names, game),
    ]
    return Screen(
        text, picture=Picture(art.showdown, (rows, game, WORDS[game.name].palette), " ".join([f"{title}.", *told]))
    )


def _row(hand: Hand, shown: Shown, name: str) -> art.Row:
    won = if_drawable(story.share(hand.pots, shown.player), if_drawable(number(hand.won(shown.player))))
    return art.Row(name, shown.cards, describe(shown.cards, hand.rules.game), won)


def last_hand(hand: Hand, player: int | None = None) -> str:
    return dotted(_("Last hand: {result}", result=winners(hand)[0]), player and own_result(hand, player))


def own_result(hand: Hand, player: int) -> str | None:
    position = hand.position(player)
    if position is None or hand.passed_out:
        return None
    net = hand.won(player) - hand.players[position].paid
    if not net:
        return _("you broke even")
    return _("you're up {chips}", chips=net) if net > 0 else _("you're down {chips}", chips=-net)


def for_player(hand: Hand, player: int) -> str:
    """Someone who plays by DM sees no table, so this has the hands that were shown."""
    if not hand.over:
        return _("**This hand is void**, and its bets are returned.")
    first, *others = winners(hand)
    names = story.names(hand)
    shown = [
        f"{cards(each.cards, hand.rules.game)} {names[each.player]}" for each in hand.shown if each.player != player
    ]
    return lines(dotted(f"**{first}**", own_result(hand, player)), *others, *shown)


def farewell(table: PublicTable, player: int) -> str:
    """For a player who no longer has a seat."""
    if player in table.moved:
        return moved_to(table.moved[player])
    if table.tournament:
        return tournament.own_finish(table.tournament, player)
    return _("The table has closed.") if table.closed else _("You're no longer at the table.")


def moved_to(channel: int) -> str:
    """0 is a table that has yet to get its thread."""
    return _("You've moved to {channel}.", channel=f"<#{channel}>") if channel else _("You're moving to a new thread.")
