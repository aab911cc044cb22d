"""Estimates with 95% intervals."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    estimate: float
    low: float
    high: float

    def __str__(self) -> str:
        return self.text("{:.3g}")

    def text(self, style: str = "{:.1%}") -> str:
        if math.isnan(self.estimate):
            return "not known"
        middle, low, high = (style.format(value) for value in self)
        return f"{middle} ({low} to {high})"


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def wilson(share: Any, count: Any) -> tuple[Any, Any]:
    """Wilson's interval, for numbers or arrays. It stays sound at 0 and at 1."""
    spread = Z * np.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2))
    middle, scale = share + Z**2 / (2 * count), 1 + Z**2 / count
    return np.clip((middle - spread) / scale, 0, share), np.clip(
        (middle + spread) / scale, share, 1
    )


def _variance_of_mean(values: Any, clusters: ArrayLike | None) -> tuple[float, int]:
    """With its degrees of freedom. Rows of one cluster need not be independent."""
    residuals = values - values.mean()
    if clusters is not None:
        residuals = np.bincount(np.unique(clusters, return_inverse=True)[1], residuals)
    groups = len(residuals)
    if groups < 2:
        return math.nan, 0
    return float((residuals**2).sum() / len(values) ** 2 * groups / (groups - 1)), groups - 1


def _quantile(freedom: int) -> float:
    if freedom > 1000:
        return Z
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))


def rate(happened: ArrayLike, clusters: ArrayLike | None = None) -> Estimate:
    """The share that is true. With clusters, such as reused levels, the interval is widened."""
    values = np.asarray(happened, dtype=float)
    if not len(values):
        return UNKNOWN
    share, count = float(values.mean()), float(len(values))
    if clusters is not None:
        variance, freedom = _variance_of_mean(values, clusters)
        if variance > 0:
            count = min(count, share * (1 - share) / variance * (Z / _quantile(freedom)) ** 2)
        elif freedom:
            count = freedom + 1
    low, high = wilson(share, count)
    return Estimate(share, float(low), float(high))


def mean(numbers: ArrayLike, clusters: ArrayLike | None = None) -> Estimate:
    """The mean of the values that are not missing, with Student's interval."""
    values = np.asarray(numbers, dtype=float)
    known = np.isfinite(values)
    if not known.any():
        return UNKNOWN
    values = values[known]
    variance, freedom = _variance_of_mean(
        values, None if clusters is None else np.asarray(clusters)[known]
    )
    middle, half = float(values.mean()), _quantile(freedom) * math.sqrt(variance)
    return Estimate(middle, middle - half, middle + half)
