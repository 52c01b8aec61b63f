"""Questions that need no game: notation as it stands, and dice, coins or cards in words."""

import re
from collections.abc import Sequence

from calculators.record import replace
from oddsweb.views.search.dice import DIE, SIX_SIDES, dice_questions, rolls_question
from oddsweb.views.search.hands import hand_questions
from oddsweb.views.search.names import Mention
from oddsweb.views.search.suggestion import Suggestion, unsure
from oddsweb.views.search.words import corrected, number_words, plain, with_digits

# The words of such questions, to put misspellings right by.
_SPELLINGS = re.findall(
    r"\w+",
    "advantage against between card cards chance chances coin coins copies dice disadvantage double"
    " doubles drawing drawn drop exactly exploding flush getting head heads heart hearts higher"
    " highest hits house keep least lower lowest probability reroll rerolls roll rolling rolls"
    " royal side sided sides straight success successes tail tails throw throws total versus"
    " yahtzee draw draws make more over does doing three with high hand than land lands side tries",
)
# A roll that holds a word, or ends on a number to reach, is better read as a sentence.
_SENTENCE = re.compile(r"[a-z]{4}|\b(?:vs|or|dc|ac|tn) ?\d+\+?\??$| \d+\+$")
_SPACED_NUMBER = re.compile(r"\d \d+$")


def general_questions(typed: str) -> list[Suggestion]:
    text = with_digits(plain(typed))
    found = hand_questions(text) or dice_questions(text)
    if not _is_complete(found):
        text = _respelt(typed)
        mended = hand_questions(text) or dice_questions(text)
        found = mended if _is_complete(mended) else found
    notation = notation_questions(typed)
    if _is_complete(found) and (_SENTENCE.search(text) or not notation):
        return found
    if notation and _SPACED_NUMBER.search(text):
        # "2d6 7" is what a link makes of 2d6+7, and what a person types for a total of 7.
        added = rolls_question(re.sub(r"(?<=\d) (?=\d)", "+", plain(typed)))
        return unsure([added, *found] if _is_complete(found) else [added])
    return notation or found or _faulty_notation(typed)


def notation_questions(typed: str) -> list[Suggestion]:
    text = typed if typed.isascii() else plain(typed)
    if not DIE.search(text.lower()):
        return []
    asked = rolls_question(text)
    if not asked.is_sure and (" " in text or re.search("(?i)[a-z]{4}", text)):
        return []
    # The calculator can say what is wrong with a roll, where nothing else can be meant.
    is_verbatim = text == typed
    return [replace(asked, is_sure=True, is_verbatim=is_verbatim, is_notation=True)]


def _faulty_notation(typed: str) -> list[Suggestion]:
    if DIE.search(typed.lower()) and not re.search("(?i)[a-z]{4}", typed):
        return unsure([rolls_question(typed)])
    return []


def _is_complete(found: Sequence[Suggestion]) -> bool:
    return bool(found) and found[0].is_complete


def _respelt(typed: str) -> str:
    return with_digits(corrected(plain(typed), [*_SPELLINGS, *number_words()]))


def questions_beside(game: Mention, typed: str, rolls_d20: bool) -> list[Suggestion]:
    """The words less the game's name. Its "dice" may be its own, so those are never sure."""
    text = with_digits(plain(typed))
    for word in game.words:
        text = re.sub(rf"(?<!\w){re.escape(word)}\b[:,-]?", "", text, count=1)
    text = _respelt(text)
    if hands := hand_questions(text):
        return unsure(hands)
    found = dice_questions(text, rolls_d20)
    if found and (found[0].assumed == SIX_SIDES or found[0].assumed.endswith("d6")):
        return unsure(found)
    return found
