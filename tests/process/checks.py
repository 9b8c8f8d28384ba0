"""Comparing what people have been shown with what is on disk."""

import re

from bot.poker.hand.cards import label
from bot.views import story
from bot.views.actions import encode
from bot.views.table import board
from bot.views.text import with_names
from tests.crowd import TURN, WON, is_table
from tests.leaks import allowed, cards_in, hand_number


def named(version):
    return cards_in("\n".join([version.text, *(f"{button.label} {button.custom_id}" for button in version.buttons)]))


def hand_of(version):
    """The channel and the number of the hand that a message is about."""
    linked = re.search(r"<#(\d+)>", version.text)
    return int(linked[1]) if linked else version.message.channel.id, hand_number(version.text)


def copies(rig, channel):
    """The messages that look like a live table."""
    return [message for message in rig.sees(None, channel) if is_table(message) and message.buttons]


def dms(rig, user, table):
    return [
        message
        for message in rig.sees(user, user.dm)
        if message.buttons and hand_of(message.now) == (table.channel, table.number)
    ]


def assert_no_leaks(versions, books):
    holders = {}
    for version in versions:
        cards, key = named(version), hand_of(version)
        viewer = version.message.viewer or version.message.channel.recipient
        if key in books.hands and not TURN.search(version.text):
            assert cards <= allowed(books.hands[key], viewer and books.ids.get(viewer.id)), version.text
        elif viewer:  # A void hand leaves no record, but no card can have been dealt to two people.
            assert all(holders.setdefault((key, card), viewer) is viewer for card in cards), version.text
        else:
            assert not cards, version.text


def assert_kept(versions, books):
    """Every move, mark and payout that these showed is on disk."""
    for version in versions:
        key = hand_of(version)
        if key[1] is None or not (version.buttons or version.text.startswith("-#")):
            continue
        assert key in books.hands, version.text
        hand, text = books.hands[key], version.text
        if TURN.search(text):
            moves = re.findall(r"(?m)^-# (?!High card)(.*)\n\*\*.* to (?:act|draw)", text)
            assert all(told in " · ".join(story.tell(event, books.names) for event in hand.log) for told in moves), text
            assert all(turn <= len(hand.log) for turn in turns_offered(version)), text
        elif text.startswith("-#"):
            assert key in books.finished, text
            assert all(line in text for line in story.winners(hand.pots, hand.shown, books.names, hand.rules.game)), (
                text
            )
        else:
            player = books.ids[(version.message.viewer or version.message.channel.recipient).id]
            discards = list(next(part.thrown for part in hand.players if part.player == player))
            if key not in books.finished:
                holding = books.tables[key[0]].holding(player)
                discards += [holding.cards[place] for place in holding.marks]
            assert not WON.search(text) or key in books.finished, text
            assert all(turn <= len(hand.log) for turn in turns_offered(version)), text
            marked = cards_in(" ".join(button.label for button in version.buttons if "✕" in button.label))
            assert marked <= set(map(label, discards)), text


def turns_offered(version):
    return [int(each.custom_id.split(":")[3]) for each in version.buttons if each.custom_id.startswith("bet:")]


def assert_current(rig, table, books):
    """The channel has one live table, and it and the DMs show the newest state."""
    screen = board(books.public(table))
    expected = (
        wording(with_names("\n".join(filter(None, screen.blocks)))),
        [encode(each.action) for row in screen.rows for each in row],
    )
    live = [each for each in copies(rig, rig.channels[table.channel]) if str(table.id) in each.buttons[-1].custom_id]
    assert [(wording(each.text), [button.custom_id for button in each.buttons]) for each in live] == [expected]
    for seat in table.people:
        if table.contesting(seat.person.id) and not rig.users[seat.person.user].closed_dms:
            held = set(map(label, table.holding(seat.person.id).cards))
            sent = dms(rig, rig.users[seat.person.user], table)
            assert [named(message.now) for message in sent[-1:]] == [held], sent
            assert ("Your turn" in sent[-1].text.replace("Your turn will", "")) == (
                table.live.actor.id == seat.person.id
            ), sent


def wording(text):
    """Deadlines and the last hand's result are left out, as they are not all on disk."""
    return re.sub(r"<t:\d+:R>|\ufe0e|\n-# Last hand: .*", "", text)
