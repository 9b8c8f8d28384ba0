"""Every kind of screen, in the language in use. With `extreme`, names and numbers are as long as can be."""

from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from bot.computer.advice import Turn
from bot.computer.review import review
from bot.language import Sentence
from bot.poker.hand.games import GAMES
from bot.poker.hand.moves import CheckOrFold, Draw, Mark
from bot.poker.people import Person
from bot.poker.refusal import Refusal
from bot.poker.table.confirmation import Unconfirmed
from bot.poker.table.moves import ChangeRules, Close, Deal, Ending, Join, Kick, Leave, Pause, SitOut, Stop
from bot.poker.table.state import public
from bot.store.clubs import Club, Policy
from bot.store.history import StoredHand
from bot.store.leaderboard import Page, Row
from bot.store.preferences import Preferences
from bot.store.stats import Stats
from bot.store.wallets import Wallet
from bot.views import (
    admin,
    advice,
    check,
    chips,
    confirmation,
    history,
    listing,
    lobby,
    notices,
    preferences,
    receipts,
    results,
    rules,
    stats,
    table,
    text,
)
from bot.views import help as help_pages
from bot.views.panel import PlayerView, panel
from tests.poker import kit
from tests.poker.contest import Contest
from tests.poker.kit import A, B, Game, any_move, move, passive

ID = 9_223_372_036_854_775_000  # As long as Discord's can be.


def gallery(extreme):
    def person(player):
        name = f"{player}" + ("*_" * 15 if player % 2 else "ワ🂡" * 15) if extreme else f"P{player}"
        return Person(player, ID - player, name[:32])

    with patch.object(kit, "person", person):
        big = 1_000_000 if extreme else 10
        return list(filter(None, [*_cash(big), *_tournaments(big, person), *_others(big, person)]))


def _at_table(game, tournament=None, previous=None):
    seen = replace(public(game.table, tournament), id=ID, channel=ID)
    yield table.board(seen, previous)
    for pings in (notices.summons(seen), notices.seats_held(seen)):
        yield from pings.values()
    if not (hand := seen.hand):
        return
    yield results.showdown(hand)
    for position in {hand.turn, 0}:
        view = PlayerView(seen, hand, hand.players[position], game.hand.secrets.holdings[position], ID, previous)
        asks = view.has_turn and hand.practice
        yield panel(view, advice.hint(Turn(hand, view.holding).advice()) if asks else None)
    for seat in seen.seats[:2]:
        for pings in (notices.about_seat(seen, seat, True), notices.arrival(seen, seat), notices.newcomers(seen, seat)):
            yield from pings.values()
        yield from (notices.turn(seen, hand, ID, False) if seen.live else notices.result(seen, hand, seat)).values()


def _cash(big):
    for seed, (betting, name, draws) in enumerate(
        [("fixed-limit", "high", 1), ("no-limit", "deuce-to-seven", 3), ("pot-limit", "deuces-wild", 2)]
    ):
        random, previous = Random(seed), None
        game = Game(
            [big * (100 + 9 * n) for n in range(8)],
            seed,
            stakes=big,
            betting=betting,
            game_name=name,
            draws=draws,
            clock=600 + seed,
        )
        game.ledger.update({("wallet", player): 200 * big for player in range(9, 16)})
        for player in range(9, 16):
            yield receipts.receipt(game.join(player).change, Join(game.funds(player)), ID - player)
        game.table = replace(game.table, practice=seed == 0)
        yield from _at_table(game)
        for wild in (False, True):
            game.deal()
            if not wild:
                game.do(A, Mark(0, True)).do(B, CheckOrFold(True, 1, 0))
                game.do(A, ChangeRules({"last_card": False, "most_drawn": 3, "four_to_an_ace": False}))
                yield receipts.receipt(game.change, ChangeRules({}), ID - A)
            while hand := game.table.live:
                yield from _at_table(game, None, previous)
                choice = any_move(hand, random) if wild else move(hand, passive(hand))
                game.do(hand.actor.id, Draw(choice.discards[:3]) if isinstance(choice, Draw) else choice)
            previous, record = public(game.table).hand, game.change.record
            yield from _at_table(game)
            past = StoredHand(record, {each.id: each.name for each in previous.players}, ID, 2_000_000_000, 10**6, 1)
            yield from (history.private(past, A, 0, 10**9, 10**9), *history.public(past))
            yield advice.review(past, review(record, record.players[0]))
        for each in (Pause(), SitOut(), Kick(ID - B, "B" * 32, frozenset()), Leave(), Close(Ending.ADMIN)):
            yield receipts.receipt(game.do(A, each).change, each, ID - A)
            yield from _at_table(game)
        yield rules.current_rules(public(game.table))
        yield stats.summary(
            replace(public(game.table), tally=dict.fromkeys(range(40), -200 * big)),
            dict.fromkeys(range(40), kit.person(1).name),
        )


def _tournaments(big, person):
    for players, seats, starts in [(2, 8, None), (120, 4, 5000), (120, 8, None)]:
        game = Contest(
            entry=0, players=players + (players < 120), seats=seats, starts=starts, late=3600, betting="no-limit"
        )
        for player in range(2, players + 1):
            game.join(player)
        game.floor = game.floor.changed(name=person(1).name * 2, entry=big, reminded=True)
        game.do(B, Leave()).ledger["wallet", B] = big
        yield receipts.tournament_receipt(game.whole, Leave(), ID - B)
        game.join(B)
        for step in ("open", "cancel", "start", "close"):
            floor = game.floor
            if step == "cancel":
                floor = game.outcome(None, Stop(moderator=True)).floor
            elif step != "open":
                floor = (
                    game.do(A, Deal()).give_threads() if step == "start" else game.do(None, Close(Ending.ADMIN))
                ).floor
                yield from _at_table(game, floor.tournament)
            whole = replace(floor.tournament, id=ID, channel=ID)
            yield lobby.lobby(whole, [replace(public(each), channel=ID) for each in floor.open])
            yield from lobby.reminders(whole, f"https://discord.com/channels/{ID}/{ID}/{ID}").values()
            if whole.closed:
                yield from (*lobby.last_word(whole), lobby.last_word_by_dm(whole, A))
            else:
                yield listing.open_games([(whole, f"https://discord.com/channels/{ID}/{ID}/{ID}")] * 30, True)
        yield from (lobby.announcement(whole, ID - 1), *lobby.turned_away(whole.people))


def _others(big, person):
    name, huge, ids = (
        person(1).name,
        200 * big * 1000,
        dict.fromkeys(("poker", "balance", "daily", "leaderboard", "history", "stats", "preferences"), ID),
    )
    wallet, rows = Wallet(1, huge, huge), [Row(100_000, player, name, -huge, huge) for player in range(11)]
    policy = Policy(0, huge, big, tuple(range(ID - 50, ID)), "pt_BR")
    for game in GAMES.values():
        yield from (
            help_pages.how_to_play(ids, game, "https://example.com/" + "p" * 200, name),
            help_pages.rankings(game),
        )
    yield from (help_pages.all_commands(ids, game), help_pages.how_to_play(ids, game, None, name))
    yield from (chips.balance(wallet), chips.daily(huge, wallet, 2e9), chips.daily(0, wallet, 2e9))
    for by in ("winnings", "against computers", "points"):
        yield from (
            chips.leaderboard(Page(by, "last month", 1, 10_000, shown, rows[10]), ID) for shown in (rows[:10], [])
        )
    best = dict.fromkeys(GAMES, tuple("Qs Qh Qd 4c 4d".split()))
    yield stats.stats(
        name,
        Stats(huge, huge, -1e9, huge, huge, huge, best, -huge, huge, big, big, -huge, ((0, 0), (2 * 10**9, -huge))),
    )
    yield from (
        admin.policy(policy, []),
        admin.policy(policy, [ID - 1]),
        admin.adjusted(name, huge, wallet),
        admin.confirm_reset(Club(1, huge, policy)),
    )
    yield from (admin.banned(name), admin.unbanned(name), table.closed(), text.refusal(Refusal("Say how much.")))
    yield from (preferences.preferences(Preferences(on, on, on)) for on in (True, False))
    yield from (preferences.confirm_erase(), confirmation.cancelled())
    for each in (Leave(), SitOut(), Stop(), Deal(), Close(Ending.ADMIN)):
        yield confirmation.confirm_move(
            Unconfirmed(ID, each, *[Sentence("{name} gets {prize}.", name=name, prize=huge)] * 8)
        )
    for cause in check.REMEDIES:
        yield check.report(ID, dict.fromkeys(check.STEPS, check.Result(15, cause, "HTTP 403, code 200000")))
    yield check.specimen(ID, True, picture=True)
