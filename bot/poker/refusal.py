"""Saying no."""

from bot.language import Sentence


class Refusal(Exception):
    """A request that changes nothing. It says why, and `advice` says what to do instead.

    A view escapes every `str` among the values, as it may be someone's name.
    """

    def __init__(self, template: str, /, *advice: Sentence | None, **values: object) -> None:
        self.sentences = (Sentence(template, **values), *filter(None, advice))

    def __str__(self) -> str:
        return " ".join(map(str, self.sentences))


class Stale(Refusal):
    """The button showed a moment that has passed."""
