"""Building the expert's strategy, and measuring the computer players. The bot does not need this package."""
