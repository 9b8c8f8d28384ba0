"""Stand Pat: Five Card Draw for Discord."""

__version__ = "0.1.0"
