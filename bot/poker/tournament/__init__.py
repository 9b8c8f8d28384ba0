"""A tournament over one table or several: its entries, seating, levels and prizes."""
