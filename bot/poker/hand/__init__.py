"""One deal: cards, rankings, betting, the draw and the pots."""
