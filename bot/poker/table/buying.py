"""How many chips a player may bring to a table, and what to tell one who has too few."""

from bot.language import Sentence
from bot.poker.hand.rules import LEAST_BUY_IN, LEAST_STAKES
from bot.poker.refusal import Refusal
from bot.poker.table.moves import BuyInFunds
from bot.poker.table.state import Table


def expect_entry(need: int, funds: BuyInFunds, chips: int | None) -> None:
    """They can pay a tournament's entry, and have not asked to pay something else."""
    have = funds.wallet + funds.top_up
    if have < need:
        cheaper = Sentence("That's enough for a tournament with entry:{entry}.", entry=str(have))
        raise Refusal(
            "The entry is {need}, and you have {have}.",
            _gift(funds),
            _daily(funds, need) or cheaper,
            need=need,
            have=funds.wallet,
        )
    if chips not in (None, need):
        raise Refusal("The entry here is {entry} for everyone. Press Join.", entry=need)


def buy_in(table: Table, funds: BuyInFunds, chips: int | None, has: int) -> int:
    """The chips that a player who `has` some here adds. At a practice table they are free."""
    rules = table.rules
    least, most = max(1, rules.least_buy_in - has), rules.most_buy_in - has
    available = most if table.practice else funds.wallet + funds.top_up
    if most < 1:
        raise Refusal("You have {has} here, and can buy up to {most} only.", has=has, most=rules.most_buy_in)
    if available < least and has:
        raise Refusal(
            "The least rebuy is {need}, and you have {have}.",
            _gift(funds),
            _daily(funds, least),
            need=least,
            have=funds.wallet,
        )
    if available < least:
        advice = _daily(funds, least) or _smaller_game(available)
        raise Refusal(
            "You need {need} chips to sit here and have {have}.", _gift(funds), advice, need=least, have=funds.wallet
        )
    if chips is None:
        if has >= rules.buy_in:
            raise Refusal("You have {has} here already. To add more, give /poker rebuy a number of chips.", has=has)
        return min(rules.buy_in - has, available)
    if not least <= chips <= min(most, available):
        wallet = Sentence("Your wallet has {chips}.", chips=funds.wallet) if available < most else None
        raise Refusal(
            "Choose {least} to {most} chips.", wallet, wallet and _gift(funds), least=least, most=min(most, available)
        )
    return chips


def _gift(funds: BuyInFunds) -> Sentence | None:
    return Sentence("A free top-up adds {chips} when you sit down.", chips=funds.top_up) if funds.top_up else None


def _daily(funds: BuyInFunds, need: int) -> Sentence | None:
    """Suggested only where it would be enough. The top-up shrinks by as much as it gives."""
    return Sentence("Try /daily.") if funds.wallet + funds.daily >= need else None


def _smaller_game(available: int) -> Sentence:
    if (stakes := available // LEAST_BUY_IN) >= LEAST_STAKES:
        return Sentence("That's enough for a table with stakes:{stakes}.", stakes=str(stakes))
    return Sentence("A tournament with entry:0 is free, and computers can play in it.")
