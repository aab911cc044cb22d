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


def share(hits: float, count: float) -> Estimate:
    if not count:
        return UNKNOWN
    low, high = wilson(hits / count, count)
    return Estimate(float(hits / count), float(low), float(high))


class Moments:
    """The means of columns that come a part at a time, by Chan's update. NaN is missing."""

    def __init__(self) -> None:
        self._count: Any = 0
        self._mean: Any = 0.0
        self._squares: Any = 0.0

    def add(self, rows: Any) -> None:
        count = np.isfinite(rows).sum(axis=0)
        middle = np.nansum(rows, axis=0) / np.maximum(count, 1)
        gap, weight = middle - self._mean, count / np.maximum(self._count + count, 1)
        self._squares += np.nansum((rows - middle) ** 2, axis=0) + gap**2 * self._count * weight
        self._mean += gap * weight
        self._count += count

    def means(self) -> list[Estimate]:
        return [
            _student(middle, squares / (n * (n - 1)) if n > 1 else math.nan, n - 1)
            if n
            else UNKNOWN
            for n, middle, squares in zip(
                self._count.tolist(), self._mean.tolist(), self._squares.tolist(), strict=True
            )
        ]


def _student(middle: float, variance: float, freedom: int) -> Estimate:
    half = _quantile(freedom) * math.sqrt(variance)
    return Estimate(middle, middle - half, middle + half)


def rate(happened: ArrayLike, clusters: ArrayLike | None = None) -> Estimate:
    """The share that is true. With clusters, such as reused levels, the interval is widened."""
    values = np.asarray(happened, dtype=float)
    if not len(values):
        return UNKNOWN
    part, count = float(values.mean()), float(len(values))
    if clusters is not None:
        variance, freedom = _variance_of_mean(values, clusters)
        if variance > 0:
            count = min(count, part * (1 - part) / variance * (Z / _quantile(freedom)) ** 2)
        elif freedom:
            count = freedom + 1
    return share(part * count, count)._replace(estimate=part)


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
    return _student(float(values.mean()), variance, freedom)
