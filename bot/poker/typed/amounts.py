"""Reading a bet as people type it."""

import re
from decimal import Decimal

from bot.poker.hand.betting import Options, advice
from bot.poker.hand.moves import AllIn, Bet, Raise
from bot.poker.refusal import Refusal

PADDING = re.compile(r"^(?:bet|raise)?\s*(?:to)?\s*[$€£]?\s*|\s*(?:chips?)?[.!]*$")
WHOLE = re.compile(r"\d+|[1-9]\d{0,2}(?:[, '’_]\d{3})+|[1-9]\d{0,2}(?:\.\d{3}){2,}")
# Three digits after the mark could be thousands, and "25,00" could be a slip for 2,500.
SCALED = re.compile(r"(\d*\.\d{1,2}|\d*,\d{1,2}(?= ?[km])|\d+) ?([km]?)")
SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


def read_amount(text: str, options: Options) -> Bet:
    text = PADDING.sub("", " ".join(text.casefold().split()))
    match re.sub(r"[\s-]|the", "", text):
        case "allin" | "all" | "shove":
            return AllIn()
        case "pot" | "fullpot":
            return Raise(options.pot)
        case "half" | "halfpot" | "1/2pot" | "½pot":
            return Raise(options.half_pot)
        case "min" if options.raises:
            return Raise(options.raises[0])
        case "max" if options.raises:
            return Raise(options.raises[-1])
    if WHOLE.fullmatch(text):
        return Raise(int(re.sub(r"\D", "", text)))
    if scaled := SCALED.fullmatch(text):
        chips = Decimal(scaled[1].replace(",", ".")) * SCALES[scaled[2]]
        if chips == int(chips):
            return Raise(int(chips))
    if re.fullmatch(r"[\d.,]+ ?[km]?", text):
        raise Refusal("That could be a fraction or thousands. Type plain digits.", advice(options))
    raise Refusal("Type a number of chips, `pot`, `half` or `all in`.", advice(options))
