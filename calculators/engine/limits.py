"""Every limit, in one table. Links depend on these, so they only go up."""

from calculators.engine.refusal import TooLarge
from calculators.record import Record


class Limit(Record):
    most: int
    what: str  # completes "The limit is 200 ..."

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise self.refusal()

    def refusal(self) -> TooLarge:
        return TooLarge(f"That is too large: the limit is {self.most:,} {self.what}.")


# What may be typed
FIELD_LENGTH = Limit(1_000, "characters in a field")
LINK_LENGTH = Limit(30_000, "characters in a link")
QR_LINK = Limit(2_900, "bytes in a link that has a QR code")
NESTING = Limit(32, "levels of nesting")
NUMBER = Limit(10**15, "for a number")
COUNT = Limit(1_000_000, "for a count of dice, tokens, units, points or rounds")
SIDES = Limit(1_000_000, "sides on a die")
ROWS = Limit(20, "rows of dice or units")
STEPS = Limit(30, "steps that change dice")
ROLLS = Limit(6, "rolls to compare")
INPUTS = Limit(50, "inputs in a question")
MEMBERS = Limit(100, "numbers in an input that is a set")
PLAYERS = Limit(8, "players")
SPACES = Limit(10_000, "spaces on a track")
JUMPS = Limit(500, "jumps on a track")
BOARD_WIDTH = Limit(20, "spaces in a row of a drawn board")
LINES = Limit(30, "counters, or updates, in a process")
ENDINGS = Limit(7, "endings of a process")
HANDS = Limit(100, "hands dealt from one bag")
POOL = Limit(200, "dice in a success pool")
WOUNDS = Limit(10_000, "wounds in a unit that is attacked")
RISK_DICE = Limit(10, "dice that a side rolls in Risk")
RUN = Limit(200, "rolls in a run of checks")
FARKLE_SCORE = Limit(10_000, "points for a house score in Farkle, or needed to bank")
CANT_STOP_STEPS = Limit(99, "steps on one column in a turn of Can’t Stop")
FACES_SHOWN = Limit(500, "faces that have shown in a push-your-luck turn")
TRIALS = Limit(1_000_000, "simulated trials")
SWEEP = Limit(10_000, "rows in a table whose range you choose")
VARIATIONS = Limit(2, "controls to vary at once")
CELLS = Limit(10_000, "cells in what is varied")
VARIANTS = Limit(24, "questions in a comparison")
TITLE_LENGTH = Limit(200, "characters in a title or a variant's name")
DIGITS = Limit(12, "decimals")

# What one question may cost
WORK = Limit(12_000_000, "steps of work for one question")
WORK_IN_ALL = Limit(18_000_000, "steps of work for a question and all of its tables")
WORK_FOR_CELL = Limit(7_200, "more steps of work for each value or cell that is varied")
WORK_IN_GRID = Limit(36_000_000, "steps of work for a question and all that is varied")
CHECK_WORK = Limit(150_000, "steps of work for the dice of one check")
LIGHT_WORK = Limit(400_000, "steps of work before a question moves to a worker process")
WORKER_SECONDS = Limit(20, "seconds in a worker process")
WORKER_MEGABYTES = Limit(1_500, "MB of memory in a worker process")
WORKERS = Limit(2, "worker processes for each web process")
WORKER_QUEUE = Limit(5, "heavy questions running or waiting, for each web process")
CACHE_ENTRIES = Limit(500, "replies in the cache")
CACHE_ENTRY_BYTES = Limit(200_000, "bytes in a cached reply, compressed")

# The admin
NAME_LENGTH = Limit(200, "characters in a game's name or a preset's title")
SLUG_LENGTH = Limit(100, "characters in a slug")
NOTES_LENGTH = Limit(10_000, "characters of notes")
LABEL_LENGTH = Limit(100, "characters in a label")
SENTENCE_LENGTH = Limit(300, "characters in a preset's sentence")
PRESET_CONTROLS = Limit(50, "controls in a preset")
PRESET_BUTTONS = Limit(8, "named buttons in a control")
PRESET_TICKS = Limit(24, "tick boxes in a control")
PRESET_FILE_BYTES = Limit(5 * 1024 * 1024, "bytes (5 MB) in a preset file")
SIGN_IN_FAILURES = Limit(5, "failed sign-ins before a cool-off")
SIGN_IN_COOL_OFF = Limit(15, "minutes of cool-off")
