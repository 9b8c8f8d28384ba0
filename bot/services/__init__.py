"""Live tables, wallets, clocks and retention. Nothing here renders a screen or calls Discord."""
