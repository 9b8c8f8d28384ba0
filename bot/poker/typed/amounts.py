"""Reading a bet as people type it."""

import re
from decimal import Decimal

from babel.numbers import get_decimal_symbol

from bot.language import ENGLISH, in_use, locale
from bot.poker.hand.betting import Options, advice
from bot.poker.hand.moves import AllIn, Bet, Raise
from bot.poker.refusal import Refusal
from bot.poker.typed.vocabulary import in_english, tidy, typed

FILLER = "§"  # Stands for a word such as "raise". Between two numbers it stays, so that they are not read as one.
PADDING = re.compile(r"^(?:(?:bet|raise)(?![a-z]))?\s*(?:to(?![a-z]))?\s*[$€£]?\s*|\s*(?:chips?)?\s*[.!。]*$")
WHOLE = re.compile(r"\d+|[1-9]\d{0,2}(?:[, '’_]\d{3})+|[1-9]\d{0,2}(?:\.\d{3}){2,}")
DOTTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # Thousands only where fractions are written with a comma.
# Three digits after the mark could be thousands, and "25,00" could be a slip for 2,500.
SCALED = re.compile(r"(\d*\.\d{1,2}|\d*,\d{1,2}(?= ?[a-z万])|\d+) ?(k|m|million|万|)")
SCALES = {"": 1, "k": 1_000, "万": 10_000, "m": 1_000_000, "million": 1_000_000}
TEN_THOUSANDS = re.compile(r"(\d+) ?万 ?(\d{4}|\d ?k)")  # As in 1万5000. "1万5" could be 10,005 or 15,000.


def read_amount(text: str, options: Options) -> Bet:
    text = PADDING.sub("", tidy(text))
    if in_use.get() != ENGLISH:
        if re.fullmatch(r"[\d.,]+ ?m", text) and any(word.startswith("m") for word in typed("thousand")):
            raise Refusal("That m could be thousands or millions. Type plain digits.", advice(options))
        text = PADDING.sub("", in_english(text, _meanings()).lstrip(f"{FILLER} ").rstrip(f"{FILLER} .!。"))
    if bet := _named(re.sub(rf"[\s{FILLER}-]|the", "", text), options):
        return bet
    if (chips := _counted(text)) is not None:
        return Raise(chips)
    if re.fullmatch(r"[\d.,]+ ?(k|m|million|万 ?\d*)?", text):
        raise Refusal("That could be a fraction or thousands. Type plain digits.", advice(options))
    raise Refusal("Type a number of chips, `pot`, `half` or `all in`.", advice(options))


def _meanings() -> dict[str, list[str]]:
    return {
        "all in": typed("all in"),
        "pot": typed("pot"),
        "half": typed("half"),
        "min": typed("min"),
        "max": typed("max"),
        "k": typed("thousand"),
        "million": typed("million"),
        FILLER: typed("bet,raise to,chips"),
    }


def _named(word: str, options: Options) -> Bet | None:
    match word:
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
    return None


def _counted(text: str) -> int | None:
    if WHOLE.fullmatch(text) or (DOTTED.fullmatch(text) and get_decimal_symbol(locale(in_use.get())) == ","):
        return int(re.sub(r"\D", "", text))
    if parts := TEN_THOUSANDS.fullmatch(text):
        return int(parts[1]) * SCALES["万"] + (_counted(parts[2]) or 0)
    if scaled := SCALED.fullmatch(text):
        chips = Decimal(scaled[1].replace(",", ".")) * SCALES[scaled[2]]
        return int(chips) if chips == int(chips) else None
    return None
