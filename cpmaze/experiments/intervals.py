"""Means with 95% intervals, for trials that are not independent: several may share a route."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

RESAMPLES, BATCH = 2000, 50
Z = 1.959964
SMALL_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}

Clusters = Sequence[Sequence[float]]  # the values on each route


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval, which a single trial does not have."""

    mean: float
    low: float | None
    high: float | None


def mean_interval(clusters: Clusters) -> Estimate:
    """Resample whole clusters. The interval never leaves the range of the values.

    Plain percentiles are too narrow for few clusters, so they move out as far as Student's t does.
    """
    import numpy as np

    sums, counts = np.array([(math.fsum(values), len(values)) for values in clusters]).T
    mean, count = float(sums.sum() / counts.sum()), len(clusters)
    if count == 1:
        return Estimate(mean, None, None)
    rng = np.random.RandomState(0)  # its stream is the same in every version of NumPy
    batches = (rng.randint(count, size=(BATCH, count)) for _ in range(RESAMPLES // BATCH))
    means = np.concatenate([sums[drawn].sum(1) / counts[drawn].sum(1) for drawn in batches])
    tail = NormalDist().cdf(-math.sqrt(count / (count - 1)) * _student(count - 1))
    low, high = map(float, np.quantile(means, [tail, 1 - tail]))
    return Estimate(mean, min(low, mean), max(high, mean))


def proportion(clusters: Clusters) -> Estimate:
    """Wilson's interval, which stays honest when every trial succeeds. A cluster counts once."""
    count, share = len(clusters), sum(map(sum, clusters)) / sum(map(len, clusters))
    centre = (share + Z**2 / (2 * count)) / (1 + Z**2 / count)
    half = Z * math.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2)) / (1 + Z**2 / count)
    return Estimate(share, max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half)))


def _student(freedom: int) -> float:
    """The quantile's series in 1 / freedom is good to three digits from five degrees on."""
    series = Z + 2.372272 / freedom + 2.822499 / freedom**2 + 2.55585 / freedom**3
    return SMALL_T.get(freedom, series)
