"""Computer players, and the odds of a draw. Like the rules, these are functions of what one seat can see."""
