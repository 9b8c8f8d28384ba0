"""Stand Pat: Five Card Draw for Discord."""
