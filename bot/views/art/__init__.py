"""Pure, thread-safe functions from plain values to small PNGs, drawn at twice the size a phone shows them."""
