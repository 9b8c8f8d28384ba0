"""Computer players, and the odds of a draw.

Training plays millions of hands with this same code, compiled by Numba. So the modules listed in
`training/compiled.py` use only numbers, loops and indexing.
"""
