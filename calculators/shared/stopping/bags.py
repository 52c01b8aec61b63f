"""Drawing from a bag, one piece at a time."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from calculators.engine.budget import spend
from calculators.shared.symbols.watch import Left


def next_pieces(left: Left, skipping: Collection[int] = ()) -> list[tuple[int, int, Left]]:
    """Each kind that can come next: its place, how many there are, and what is left after one."""
    kinds_left = len(left) - left.count(0)
    spend(10 + len(left) * (6 + 0.75 * kinds_left))  # each new bag is hashed several times
    return [
        (place, pieces, (*left[:place], pieces - 1, *left[place + 1 :]))
        for place, pieces in enumerate(left)
        if pieces and place not in skipping
    ]


class PointsDrawn:
    """Draws known only by their size and their points. Every order is as likely as any other."""

    def __init__(self, pieces: Mapping[int, int]) -> None:
        self.pieces = pieces  # how many have each number of points
        self.count = sum(pieces.values())
        self.points = sum(gain * count for gain, count in pieces.items())
        # By how many are drawn and their points: the ways that leave one given piece of each gain.
        self._leaving: list[dict[int, dict[int, int]]] = [{0: dict.fromkeys(pieces, 1)}]
        self._ways: list[Mapping[int, int]] = [{0: 1}]

    def next_piece(self, drawn: int, points: int) -> tuple[int, list[tuple[int, int]]]:
        """The ways to have drawn these, and the pieces of each gain that they leave, in all."""
        while len(self._ways) <= drawn:
            self._draw_another()
        leaving = self._leaving[drawn][points]
        left = [(gain, self.pieces[gain] * ways) for gain, ways in leaving.items() if ways]
        return self._ways[drawn][points], left

    def _draw_another(self) -> None:
        drawn, before = len(self._ways), self._leaving[-1]
        bits = max(self._ways[-1].values()).bit_length()
        spend(60 + len(before) * len(self.pieces) * (10 + bits / 15))
        ending_with: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for points, leaving in before.items():
            for gain, ways in leaving.items():
                if ways:
                    ending_with[points + gain][gain] = ways
        ways_to = {
            points: sum(self.pieces[gain] * ways for gain, ways in last.items()) // drawn
            for points, last in ending_with.items()
        }
        self._ways.append(ways_to)
        self._leaving.append(
            {
                points: {gain: ways_to[points] - last.get(gain, 0) for gain in self.pieces}
                for points, last in ending_with.items()
            }
        )
