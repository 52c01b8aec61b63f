"""The colours of charts, tables and answers."""

# Lightness falls steadily along the ramp, so it reads with any colour vision and in grey print.
RAMP = ["#fbf8d9", "#cdebbd", "#8ad3b6", "#4db4be", "#468fd3"]
RAMP_INK = "#06141c"  # readable on all of it
# After Okabe and Ito's palette for colour-blind readers.
SERIES = ["#14968f", "#e08a00", "#5b7fe0", "#cc6fa7", "#d5512b", "#56b4e9", "#9a9a2e", "#8a8f94"]
# Further ones, for a comparison of many: the same hues darker, and then lighter.
SERIES += ["#0a524e", "#8a5500", "#2f479a", "#83356a", "#802a12", "#23709c", "#5a5a14", "#4b5054"]
SERIES += ["#7fd6d0", "#f5c470", "#a9bdf5", "#e8b3d2", "#f0a088", "#addcf7", "#cfcf7a", "#c3c7cb"]
NEUTRAL = "#b4babd"
OUTLINE = "#e8590c"


def colour(place: int) -> str:
    return SERIES[place % len(SERIES)]


def shade(share: float) -> str:
    """The colour at `share` of the way along the ramp."""
    position = share * (len(RAMP) - 1)
    below = min(int(position), len(RAMP) - 2)
    low, high = (bytes.fromhex(each[1:]) for each in RAMP[below : below + 2])
    mixed = (round(a + (b - a) * (position - below)) for a, b in zip(low, high, strict=True))
    return f"#{bytes(mixed).hex()}"
