"""SQLite. All of the bot's SQL is in this package."""
