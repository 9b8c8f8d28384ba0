"""Blind levels, the order of finish and prizes."""
