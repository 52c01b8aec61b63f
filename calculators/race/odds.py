"""The race to roll the top face."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Race:
    k: int
    players: int
    sizes: range


def seat_chances(k: int, players: int) -> list[Fraction]:
    """A round that nobody wins changes nothing, so the seats share the first round's chances."""
    weights = [(k - 1) ** seat * k ** (players - 1 - seat) for seat in range(players)]
    return [Fraction(weight, sum(weights)) for weight in weights]
