"""Pure functions from what the public, or one seat, can see to what Discord shows."""
