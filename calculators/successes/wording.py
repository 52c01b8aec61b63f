"""Dice and successes in words."""

from calculators.words import counted


def dice_text(count: int) -> str:
    return counted(count, "die", "dice")


def successes_text(count: int) -> str:
    return counted(count, "success", "successes").replace("-", "−")
