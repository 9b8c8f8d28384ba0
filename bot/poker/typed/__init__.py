"""Reading bets and discards as people type them."""
