"""Keeping Discord in step with the tables, and answering interactions."""
