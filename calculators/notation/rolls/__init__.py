"""Dice notation: reading a roll, restating it in words, and finding its distribution."""

from calculators.notation.rolls.evaluation import Evaluation, evaluate
from calculators.notation.rolls.parsing import Roll, parse_roll
from calculators.notation.rolls.words import describe

__all__ = ["Evaluation", "Roll", "describe", "evaluate", "parse_roll"]
