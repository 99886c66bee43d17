"""95% intervals."""

import math

Z_95 = 1.959963984540054


def wilson_floor(successes: int, trials: int) -> float:
    if not successes:
        return 0.0
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    return (successes + Z_95**2 / 2 - spread) / (trials + Z_95**2)


def rate_interval(won: int, lost: int, deals: int) -> tuple[float, float]:
    """Wilson's interval, widened to hold however the other deals turn out."""
    return wilson_floor(won, deals), 1 - wilson_floor(lost, deals)


def difference_floor(gains: int, losses: int, pairs: int) -> float:
    """The low end for a difference of paired rates, by Bonett and Price's adjustment of Wald's."""
    gain, loss = (gains + 1) / (pairs + 2), (losses + 1) / (pairs + 2)
    spread = Z_95 * math.sqrt((gain + loss - (gain - loss) ** 2) / (pairs + 2))
    return max(gain - loss - spread, -1.0)


def mean_and_margin(counts: list[int]) -> tuple[float, float]:
    """Of a sample that holds each whole number `n` `counts[n]` times. The margin is normal."""
    size = sum(counts)
    mean = sum(value * count for value, count in enumerate(counts)) / size
    squares = sum((value - mean) ** 2 * count for value, count in enumerate(counts))
    return mean, Z_95 * math.sqrt(squares / (size - 1) / size) if size > 1 else math.inf
