"""A cost that knows how much of each weight went into it, so the tracker need not keep count."""

import numpy as np
from numpy.typing import NDArray

Slopes = NDArray[np.float32]


class TracedCost(float):
    __slots__ = ("slopes",)
    slopes: Slopes

    def __new__(cls, value: float, slopes: Slopes) -> "TracedCost":
        cost = float.__new__(cls, value)
        cost.slopes = slopes
        return cost

    def __add__(self, other: float) -> "TracedCost":
        slopes = self.slopes + other.slopes if type(other) is TracedCost else self.slopes
        return TracedCost(float.__add__(self, other), slopes)

    def __mul__(self, other: float) -> float:
        if type(other) is TracedCost:
            slopes = self.slopes * float(other) + other.slopes * float(self)
            return TracedCost(float.__mul__(self, other), slopes)
        if other in (0, 1):
            return self if other else 0.0
        return TracedCost(float.__mul__(self, other), self.slopes * other)

    def __sub__(self, other: float) -> "TracedCost":
        return self + other * -1

    def __rsub__(self, other: float) -> float:
        return self * -1 + other

    def __truediv__(self, other: float) -> float:
        return self * (1 / other)

    __radd__, __rmul__ = __add__, __mul__
