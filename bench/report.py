"""A measure, its baseline and its target, as a row of a Markdown table."""

from collections.abc import Sequence
from statistics import median, quantiles

from attrs import frozen

HEADER = "| Measure | Segue | Baseline | Result | Target | Holds |\n|---|---|---|---|---|---|"


def spread(samples: Sequence[float], unit: str) -> str:
    """The median, and the range of the middle half."""
    digits = 2 if unit == "MB" else 0 if median(samples) >= 100 else 1
    if len(samples) < 2:
        return f"{samples[0]:.{digits}f} {unit}"
    low, _, high = quantiles(samples, n=4, method="inclusive")
    return f"{median(samples):.{digits}f} {unit} ({low:.{digits}f}–{high:.{digits}f})"


@frozen
class Row:
    measure: str
    ours: Sequence[float]
    baseline: Sequence[float]
    times: float | None = None
    """The target, as a ratio of the medians."""
    above: float | None = None
    """Or as a difference."""
    limit: float | None = None
    """Or as a figure of its own."""
    unit: str = "ms"

    def __str__(self) -> str:
        ours, baseline = median(self.ours), median(self.baseline or [0])
        if self.times:
            result, target, holds = f"{ours / baseline:.2f}×", f"{self.times}×", ours <= self.times * baseline
        elif self.above:
            result, target = f"{ours - baseline:+.1f} {self.unit}", f"+{self.above} {self.unit}"
            holds = ours - baseline <= self.above
        elif self.limit:
            result, target, holds = "", f"{self.limit} {self.unit}", ours <= self.limit
        else:
            result, target, holds = f"{ours / baseline:.2f}×" if baseline else "", "", True
        against = spread(self.baseline, self.unit) if self.baseline else ""
        verdict = "yes" if holds else "**no**"
        cells = [self.measure, spread(self.ours, self.unit), against, result, target, target and verdict]
        return f"| {' | '.join(cells)} |"
