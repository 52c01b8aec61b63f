"""Our own simple pictures of the symbols on dice, each drawn in a square of 24."""

from functools import lru_cache
from math import cos, pi, sin

from calculators.notation.names import singulars
from calculators.record import Record


class Mark(Record):
    """SVG paths. Where filled parts overlap they leave a hole."""

    filled: str = ""
    lines: str = ""
    tint: str = ""  # its colour on a piece that has none


def disc(x: float, y: float, radius: float) -> str:
    half = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0"


def _star(points: int, inner: float, outer: float = 12) -> str:
    corners = []
    for step in range(2 * points):
        radius, angle = inner if step % 2 else outer, step * pi / points
        corners.append(f"{12 + radius * sin(angle):.3g} {12 - radius * cos(angle):.3g}")
    return f"M{' '.join(corners)}z"


_SHIELD = "M12 1l9 3v8c0 5-4 9-9 11-5-2-9-6-9-11V4z"
_SKULL = "M12 1C6 1 2 5 2 10c0 4 2 6 4 7v5h3v-3h1.5v3h3v-3H15v3h3v-5c2-1 4-3 4-7 0-5-4-9-10-9z"

# Each mark, under the names that it answers to.
_MARKS = {
    "hit damage success kill": Mark(_star(8, 6), tint="red"),
    "crit critical": Mark(_star(8, 7.5) + disc(12, 12, 4), tint="red"),
    "miss fail failure null": Mark(lines="M5 5l14 14M19 5L5 19"),
    "shield block defence defense save armour armor": Mark(_SHIELD, tint="blue"),
    "skull death dead": Mark(_SKULL + disc(8, 11, 2.5) + disc(16, 11, 2.5)),
    "sword attack melee": Mark("M23 1l-1 6-11 10-4-4L17 2z", "M4 12l8 8M8 16l-5 5"),
    "axe": Mark("M13 1c5 1 9 5 10 10l-6 2-6-6z", "M16 8L3 21"),
    "heart health life heal": Mark(
        "M12 22C5 16 1 13 1 8a5.5 5.5 0 0 1 11-1 5.5 5.5 0 0 1 11 1c0 5-4 8-11 14z", tint="red"
    ),
    "diamond gem": Mark("M12 0l9 12-9 12-9-12z", tint="red"),
    "spade": Mark("M12 1c5 6 10 8 10 13 0 5-6 6-9 3l3 6H8l3-6c-3 3-9 2-9-3C2 9 7 7 12 1z"),
    "club": Mark("M8 10a5 5 0 1 1 8 0 5 5 0 1 1-3 7l3 6H8l3-6a5 5 0 1 1-3-7z"),
    "energy lightning bolt power": Mark("M15 0L3 14h7l-2 10L21 9h-8z", tint="orange"),
    "surge wave water": Mark(lines="M2 9q5-7 10-1t10-1M2 18q5-7 10-1t10-1", tint="blue"),
    "brain": Mark(
        "M11 4C8 1 4 4 4 7c-4 2-4 7-1 9 0 5 6 6 8 4zM13 4c3-3 7 0 7 3 4 2 4 7 1 9 0 5-6 6-8 4z"
        "M5 9h4v1.5H5zM15 9h4v1.5h-4zM5 14h4v1.5H5zM15 14h4v1.5h-4z"
    ),
    "feet foot footprint step runner": Mark(
        "M3 16C0 3 12 1 10 16zM3 18h7c0 6-7 6-7 0M14 12c-2-15 10-13 7 0zM14 14h7c0 6-7 6-7 0"
    ),
    "shotgun blast explosion pow": Mark(_star(11, 5.5)),
    "focus eye": Mark(
        "M0 12C6 2 18 2 24 12 18 22 6 22 0 12z" + disc(12, 12, 5.5) + disc(12, 12, 2.5)
    ),
    "evade dodge": Mark("M23 3l-2 10-8-7z", "M3 20c0-12 9 2 15-11", "green"),
    "accuracy target aim range": Mark(
        disc(12, 12, 2.5), disc(12, 12, 7.5) + "M12 1v3M12 20v3M1 12h3M20 12h3"
    ),
    "star wild celebrity": Mark(_star(5, 5, 12.5), tint="orange"),
    "magic spell bless blessing": Mark(_star(4, 4), tint="orange"),
    "claw smash": Mark(
        "M11 1C8 7 5 11 0 15 2 9 6 4 11 1M20 2C16 11 11 17 3 22 7 13 12 7 20 2"
        "M24 9c-3 6-6 10-12 14 2-6 6-11 12-14"
    ),
    "arrow": Mark("M23 1l-3 11-8-8z", "M17 7L3 21M2 16h6v6"),
    "push": Mark("M1 9h11V3l11 9-11 9v-6H1z"),
    "flag retreat banner": Mark("M5 2h17l-4 5.5 4 5.5H5z", "M5 2v20"),
    "key": Mark(lines=disc(7, 7, 4.5) + "M11 11l10 10M20 20l2-2M16 16l2-2", tint="orange"),
    "fire flame": Mark(
        "M11 0c1 6 10 8 10 15 0 11-18 11-18 0 0-3 2-6 3-7l2 4c3-3 3-7 3-12z", tint="orange"
    ),
    "bomb dynamite grenade": Mark(disc(10, 14, 9), "M15 8l3-3q2-2 4 0"),
    "blood wound drop": Mark("M12 0c3 6 8 10 8 15a8 8 0 0 1-16 0c0-5 5-9 8-15z", tint="red"),
    "coin money": Mark(disc(12, 12, 11) + "M8.5 8.5h7v7h-7z", tint="orange"),
    "worm snake tentacle invertebrate": Mark(
        disc(20, 7, 3.5), "M2 18C3 3 10 4 11 12s8 9 9-4", "red"
    ),
    "building house city": Mark("M12 1l11 11h-3v10h-5v-7H9v7H4V12H1z"),
    "infantry soldier person cultist": Mark(disc(12, 6, 5) + "M2 23c0-14 20-14 20 0z"),
    "crown king queen leader triumph": Mark("M1 5l6 6 5-9 5 9 6-6-2 16H3z", tint="orange"),
    "moon night curse": Mark("M11 1a11 11 0 1 0 12 13A9 9 0 0 1 11 1z", tint="purple"),
    "sun day": Mark(_star(12, 8), tint="orange"),
    "leaf land wood food": Mark("M22 2C6 2 1 10 6 18c9 5 16-1 16-16z", "M2 22l8-8", "green"),
    "beer ale": Mark("M3 3h13v19H3z", "M16 8h5v8h-5", "orange"),
    "investigation clue search": Mark(lines=disc(10, 10, 7) + "M15 15l7 7"),
    "book lore scroll": Mark(
        "M1 3q6-1 10 2v17q-4-3-10-2zM23 3q-6-1-10 2v17q4-3 10-2z", tint="blue"
    ),
    "fish": Mark("M0 12c4-8 13-8 18-2l6-5v14l-6-5c-5 6-14 6-18-2z" + disc(6, 11, 1.3), tint="blue"),
    "fruit cherry": Mark(disc(11, 16, 7), "M11 9q1-6 8-7", "red"),
    "plus": Mark(lines="M12 4v16M4 12h16"),
    "minus": Mark(lines="M4 12h16"),
}
BY_NAME = {name: mark for names, mark in _MARKS.items() for name in names.split()}


@lru_cache(maxsize=1024)
def mark_for(name: str) -> Mark | None:
    """By its last word, so that "black shield" and "3 hits" have one, and "shield breaker" none."""
    word = name.rpartition(" ")[2]
    return next((BY_NAME[each] for each in (word, *singulars(word)) if each in BY_NAME), None)
