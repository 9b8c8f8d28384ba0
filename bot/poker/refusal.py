"""Saying no."""


class Refusal(Exception):
    """A request that changes nothing. The text tells the player what to do instead.

    What people wrote goes in `quoted`, and `{}` marks its place, so that views can escape it.
    """

    def __init__(self, text: str, *quoted: str) -> None:
        super().__init__(text.format(*quoted))
        self.text = text
        self.quoted = quoted


class Stale(Refusal):
    """The button showed a moment that has passed."""
