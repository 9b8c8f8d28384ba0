"""Between deals: seats, the button, the clock, hosting and settlement."""
