"""`/poker-admin`."""

from collections.abc import Iterable, Sequence

from bot.language import _, ngettext, own_name
from bot.poker.hand.rules import LEAST_BUY_IN
from bot.store.clubs import Club, Policy
from bot.store.wallets import TOP_UP_TO, Wallet
from bot.views import actions
from bot.views.confirmation import confirmation
from bot.views.screen import Screen
from bot.views.table import GREY
from bot.views.text import lines, player_name


def policy(chosen: Policy, usable: Sequence[int]) -> Screen:
    """`usable` holds those of its channels that still exist and that the bot can post in."""
    blocks = [
        _("Starting chips: **{chips}**", chips=chosen.starting_chips),
        _("Daily chips: **{chips}**", chips=chosen.daily_chips),
        _("Default stakes: **{stakes}**", stakes=chosen.stakes),
        _("Language in channels: **{language}**", language=own_name(chosen.language))
        if chosen.language
        else _("Language in channels: **that of whoever opened the table**"),
        _("Tables open in: {channels}", channels=channels(chosen.channels))
        if chosen.channels
        else _("Tables open in: **any channel**"),
    ]
    if (funds := max(chosen.starting_chips, TOP_UP_TO)) < (need := LEAST_BUY_IN * chosen.stakes):
        blocks.append(
            _(
                "⚠️ A seat at these stakes takes {need} chips, and a new player has {have}. Raise `starting_chips`, or "
                "lower `stakes` to {stakes}.",
                need=need,
                have=funds,
                stakes=funds // LEAST_BUY_IN,
            )
        )
    if chosen.channels and not usable:
        blocks.append(_("⚠️ I can't post in any of those, so no table can open. Use `add_channel` or `any_channel`."))
    elif barred := [channel for channel in chosen.channels if channel not in usable]:
        blocks.append(_("⚠️ I can't post in {channels}.", channels=channels(barred)))
    return Screen([lines(*blocks)], accent=GREY)  # A plain message is too small for every channel twice.


def channels(ids: Iterable[int]) -> str:
    return " ".join(f"<#{channel}>" for channel in ids)


def adjusted(name: str, chips: int, wallet: Wallet) -> Screen:
    values = {"name": player_name(name), "wallet": wallet.chips}
    if chips > 0:
        done = ngettext("Gave {count} chip to {name}.", "Gave {count} chips to {name}.", chips, **values)
    else:
        done = ngettext("Took {count} chip from {name}.", "Took {count} chips from {name}.", -chips, **values)
    return Screen([done + " " + _("Their wallet now has {wallet}.", **values)])


def confirm_reset(club: Club) -> Screen:
    text = ngettext(
        "**Start a new season?** This deletes every wallet, the leaderboard, all statistics, the ledger and "
        "{count} hand of history. Settings stay. It can't be undone, so save /poker-admin ledger first.",
        "**Start a new season?** This deletes every wallet, the leaderboard, all statistics, the ledger and "
        "{count} hands of history. Settings stay. It can't be undone, so save /poker-admin ledger first.",
        club.last_hand,
    )
    return confirmation(text, _("Delete it all and start again"), actions.Reset(club.id))


def banned(name: str) -> Screen:
    done = _("{name} is banned from this server's tables and rankings, and keeps their chips.", name=player_name(name))
    return Screen(
        [done, _("They leave any cash table after their hand, and are blinded off in any running tournament.")]
    )


def unbanned(name: str) -> Screen:
    return Screen([_("{name} can play here again.", name=player_name(name))])
