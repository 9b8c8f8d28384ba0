"""Keeps the catalogues in `bot/locales` in step with the code. It is not part of the wheel."""
