"""How many chips a player may bring to a table, and what to tell one who has too few."""

from bot.language import Sentence
from bot.poker.moves import Purse
from bot.poker.refusal import Refusal
from bot.poker.rules import LEAST_BUY_IN, LEAST_STAKES
from bot.poker.table import Table
from bot.poker.tournament import STACK, Tournament


def entry(tournament: Tournament, purse: Purse, chips: int | None) -> int:
    """The stack that the entry buys."""
    need, have = tournament.entry, purse.wallet + purse.top_up
    if have < need:
        cheaper = Sentence("That's enough for a tournament with entry:{entry}.", entry=str(have))
        raise Refusal("The entry is {need}, and you have {have}.", _daily(purse, need) or cheaper, need=need, have=have)
    if chips not in (None, need):
        raise Refusal("The entry here is {entry} for everyone. Press Join.", entry=need)
    return STACK


def buy_in(table: Table, purse: Purse, chips: int | None, has: int) -> int:
    """The chips that a player who `has` some here adds. At a practice table they are free."""
    rules = table.rules
    least, most = max(1, rules.least_buy_in - has), rules.most_buy_in - has
    funds = most if table.practice else purse.wallet + purse.top_up
    if most < 1:
        raise Refusal("You have {has} here, and can buy up to {most} only.", has=has, most=rules.most_buy_in)
    if funds < least and has:
        raise Refusal("The least rebuy is {need}, and you have {have}.", _daily(purse, least), need=least, have=funds)
    if funds < least:
        advice = _daily(purse, least) or _smaller_game(funds)
        raise Refusal("You need {need} chips to sit here and have {have}.", advice, need=least, have=funds)
    if chips is None:
        if has >= rules.buy_in:
            raise Refusal("You have {has} here already. To add more, give /poker rebuy a number of chips.", has=has)
        return min(rules.buy_in - has, funds)
    if not least <= chips <= min(most, funds):
        wallet = Sentence("Your wallet has {chips}.", chips=purse.wallet) if funds < most else None
        gift = Sentence("A free top-up adds {chips}.", chips=purse.top_up) if wallet and purse.top_up else None
        raise Refusal("Choose {least} to {most} chips.", wallet, gift, least=least, most=min(most, funds))
    return chips


def _daily(purse: Purse, need: int) -> Sentence | None:
    """Suggested only where it would be enough. The top-up shrinks by as much as it gives."""
    return Sentence("Try /daily.") if purse.wallet + purse.daily >= need else None


def _smaller_game(funds: int) -> Sentence:
    if (stakes := funds // LEAST_BUY_IN) >= LEAST_STAKES:
        return Sentence("That's enough for a table with stakes:{stakes}.", stakes=str(stakes))
    return Sentence("A tournament with entry:0 is free, and computers can play in it.")
