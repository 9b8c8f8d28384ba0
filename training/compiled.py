"""Lets compiled code call the computer players' own functions, and gives their values a compiled form."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

from bot.computer import choices, easy, expert, facts, hands, normal, reads, sense, spots
from bot.computer.facts import Facts

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

for module in (choices, easy, expert, facts, hands, normal, reads, sense, spots):
    for _, function in getmembers(module, isfunction):
        if function.__module__ == module.__name__:
            register_jitable(error_model="numpy", forceinline=True)(function)


def compiled(function: Function) -> Function:
    return cast(Function, njit(error_model="numpy", fastmath=True, nogil=True)(function))


def inlined(function: Function) -> Function:
    """For a small function that only compiled code calls, and often."""
    return cast(Function, njit(error_model="numpy", fastmath=True, forceinline=True)(function))


def record(layout: np.dtype[Any], **fields: Any) -> Any:
    """Compiled code passes a record as one pointer, where arrays would each need their references counted.

    An array fills the start of its field, and whatever is not given is zero.
    """
    made: Any = np.zeros(1, layout)
    for name, value in fields.items():
        made[name][(0, *map(slice, np.shape(value)))] = value
    return made.view(np.recarray)[0]


SEATS = 8
FACTS: list[Any] = [
    (name, "i8", SEATS) if kind == list[int] else (name, "i8") for name, kind in Facts.__annotations__.items()
]
READ = np.dtype([("tallies", "f8", reads.SLOTS), ("width_before", "f8"), ("width_now", "f8"), ("kind", "i8")])
