"""The real bot in a simulated Discord, on a page that a person can play in."""
