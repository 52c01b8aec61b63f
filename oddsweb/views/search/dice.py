"""Reads a question about dice or coins: first what is rolled, and then what is wanted of it."""

import re
from collections.abc import Iterator

from calculators.engine import limits
from calculators.engine.budget import budget
from calculators.engine.refusal import Invalid, Refusal
from calculators.notation.bounds import BOUND, read_bound
from calculators.notation.rolls import parse_roll
from calculators.record import replace
from oddsweb.views.search.goals import Dice, goal_questions
from oddsweb.views.search.suggestion import Suggestion, question
from oddsweb.views.search.words import has_digit, is_filler, tokens_of

DIE = re.compile(r"(?<![a-z])d ?(\d|[%{(]|f\b)")
SIX_SIDES = "the dice have six sides"

_NO_DICE = "the roll is"
_TERM = r"(?:\d*d(?:\d+|%|f\b|\{[^}]*\})(?:!p?|(?:k[hl]?|d[hl]?|r[or]|mi|ma|min|max)\d*)*)"
_ENDS = "highest|lowest|best|worst|top|bottom|high|low"
_SIGN = r" ?[+*-] ?| plus | minus "
_KEEP = (
    rf",? (?:and )?(?:keep|take|drop|discard)(?:p?ing)?(?: the)?"
    rf"(?: \d+ (?:{_ENDS})| (?:{_ENDS})(?: \d+\b(?!\+| or))?| \d+\b)(?: die| dice)?"
)
_CHANGE = (
    rf"(?:{_SIGN})(?:{_TERM}|\d+\b(?!\+? or|s))|{_KEEP}|,? (?:with )?(?:dis)?adv(?:antage)?\b"
    r"|,? re-?roll(?:ing)? \d+s?(?: once)?|,? explod(?:e|es|ing)\b"
)
_ROLL = re.compile(rf"(?<![\w.]){_TERM}(?:{_CHANGE})*(?![a-z\d])")
_SIDED = r"(\d+)[ -]?(?:sided|side|faced)"
_IN_NOTATION = {
    r"\bsnake ?eyes\b": "double 1",
    r"\b(\d+) ([1-6]s) in a row$": r"all \2 on \1 dice",
    r"\b(?:an? )?([1-6]) (\d+) times in a row$": r"all \1s on \2 dice",
    r"\bboxcars\b": "double 6",
    r"\b(?:a )?(?:pair|couple) of (?=dice|d\d)": "2 ",
    r"\b(?:fair|standard|normal|regular|ordinary|single) ": "",
    r"\bd (?=\d)": "d",
    rf"{_SIDED} (?:die|dice)\b": r"d\1",
    r"(\d+) (?:die|dice) (?:with|of) (\d+) (?:sides|faces)": r"\1d\2",
    r"\b(d\d+)(?:s\b| dice\b| die\b)": r"\1",
    r"\b(\d+d\d+)(?:s\b| dice\b)": r"\1",
    # In "a 7 d6" or "dc 15 d20", the number is no count.
    r"(?<!dc )(?<!ac )(?<!\ba )(?<!nat )(?<![\w+-])(\d+) (?:x ?)?(d\d)": r"\1\2",
    r"\b(?:best|highest|top) (\d+) (?:out )?of (\d+d\d+)": r"\2 keep highest \1",
    r"\b(highest|lowest|best|worst) of (\d+d\d+)": r"\2 keep \1",
    r"\bexploding (\d*d\d+)": r"\1!",
}
_PLAIN_DICE = re.compile(r"\b(?:(\d+) ?|an? |the )(?:die|dice)\b")
_ADVANTAGE = re.compile(r"(?:with )?\b((?:dis)?adv(?:antage)?)\b")
_MODIFIER = re.compile(
    r"(?<![\w+-])(?:([+-]) ?|(plus|minus) )(\d+)\b(?: (?:to hit|bonus|modifier))?"
)
_TRIES = re.compile(
    r"(?:at least once )?\b(?:in|within|over|after|with|from) (\d+) "
    r"(?:rolls|throws|tries|attempts|turns|goes)\b"
)
_ASKING = re.compile(
    r"\b(?:what|whats|is(?! \d)|are(?! \d)|the(?! same)|odds|chances?|probability|prob|likelihood"
    r"|how|likely|often|will|would|do|does|can|i|you|we|my|it|that|when|if|please|calculator"
    r"|roll(?:s|ed|ing)?|throw(?:s|n|ing)?|get|gets|getting|make|making|score|scoring|land"
    r"|average|mean|expected|distribution|come up|comes up|on|with|using|for|be|equals?|equal to"
    r"|(?<!pair )(?<!\d )of|of(?= \D)(?! a kind| the same)|of$|in(?! a row)|at(?! ?least| ?most)"
    r"|(?<!up )(?<!\d )to|out|from(?! \d+ to))\b|[?!:]|\.$"
)
_ONE_THROW = re.compile(r"\b(?:in|on|with) (?:1|a|a single) (?:roll|throw|go)\b")
_COMPARING = re.compile(r" (?:vs|or|beats?|better than|compared (?:to|with)) ")
_COINS = re.compile(r"\b(\d+) (?:fair )?(?:coin )?(?:coins|flips|tosses|times)\b")
_COIN_WORDS = re.compile(r"\b(?:a )?(?:fair )?(?:coins?|flip(?:s|ping)?|toss(?:es|ing)?)\b")


def rolls_question(typed: str) -> Suggestion:
    """The text as one or more rolls, just as it stands. It is sure if they can be read."""
    bare = re.sub(r"(?i)^(?:(?:odds|chances?|probability|of|for|an?|roll(?:ing)?) )+", "", typed)
    rolls = re.split(r"(?i) (?:vs?\.?|versus|against|or) ", bare.rstrip("? "))
    is_notation = all(map(_is_roll, rolls[: limits.ROLLS.most]))
    title = f"Roll {' against '.join(rolls)}"
    return question(title, "sums", {"roll": rolls}, is_sure=is_notation)


def _is_roll(text: str) -> bool:
    try:
        with budget():
            parse_roll(text)
    except Refusal as refusal:
        return not isinstance(refusal, Invalid)  # an ambiguous roll gets its choice on the page
    return True


def dice_questions(text: str, may_assume_d20: bool = True) -> list[Suggestion]:
    """`text` is plain, with its numbers in digits."""
    if coins := [*_coin_questions(text)]:
        return coins
    text = _ONE_THROW.sub("", _in_notation(text))
    tries = _TRIES.search(text)
    text, assumed = _with_dice(_TRIES.sub("", text), bool(tries), may_assume_d20)
    rolls = [*_ROLL.finditer(text)][: limits.ROLLS.most + 1]
    if len(rolls) > 1:
        return [] if tries else [*_comparisons(text, [roll[0] for roll in rolls])]
    if not rolls:
        return []
    roll = rolls[0]
    rest = f"{text[: roll.start()]} {text[roll.end() :]}"
    notation, rest = _with_stray_changes(roll[0], rest)
    dice, goal = Dice(notation, int(tries[1]) if tries else 0), _goal(rest)
    found = [] if tries and not (goal and dice.count and dice.tries) else goal_questions(dice, goal)
    if not found and not assumed.startswith(_NO_DICE):
        leftovers = f"{goal} {tries[0] if tries else ''}"
        found = [_with_leftovers(goal_questions(dice, "")[0], leftovers)]
    return [replace(each, assumed=assumed) for each in found]


def _with_dice(text: str, is_repeated: bool, may_assume_d20: bool) -> tuple[str, str]:
    """The text with its dice in notation, and what had to be assumed for that."""
    if _ROLL.search(text):
        return text, ""
    if _PLAIN_DICE.search(text):
        text = _PLAIN_DICE.sub(lambda found: f"{found[1] or ''}d6", text)
        return _in_notation(text), SIX_SIDES
    if _ADVANTAGE.search(text) or re.search(r"\b(?:nat|natural|dc|ac) ?\d", text):
        roll = "d20" if may_assume_d20 else ""
    elif re.search(r"\bdoubles?\b", text):
        roll = "2d6"
    else:
        roll = "d6" if is_repeated else ""
    return f"{text} on {roll}", f"{_NO_DICE} {roll}"


def _in_notation(text: str) -> str:
    for pattern, spelling in _IN_NOTATION.items():
        text = re.sub(pattern, spelling, text)
    return text


def _with_stray_changes(roll: str, rest: str) -> tuple[str, str]:
    """In "+5 to hit with advantage on a d20", the bonus and the advantage belong to the roll."""
    advantage = _ADVANTAGE.search(rest)
    if modifier := _MODIFIER.search(rest):
        sign = modifier[1] or {"plus": "+", "minus": "-"}[modifier[2]]
        roll = re.sub(r"(,? (?:with )?(?:dis)?adv\w*)?$", rf"{sign}{modifier[3]}\1", roll, count=1)
        rest = rest.replace(modifier[0], "", 1)
    if advantage:
        roll, rest = f"{roll} with {advantage[1]}", rest.replace(advantage[0], "", 1)
    return roll, rest


def _goal(text: str) -> str:
    """Without the words that any question has."""
    words = " ".join(_ASKING.sub(" ", " ".join(text.split())).split())
    return re.sub(
        r"^(?:(?:and|,|of) ?)+(?<![a-z])|(?:(?:^| )(?:an?|and|of)| ?,)+$", "", words
    ).strip()


def _with_leftovers(suggestion: Suggestion, text: str) -> Suggestion:
    words = [token for token in tokens_of(text) if not is_filler(token)]
    unused = [word for word in words if has_digit(word)]
    unread = [word for word in words if not has_digit(word)]
    return replace(suggestion, is_sure=False, unused=unused, unread=unread)


def _comparisons(text: str, rolls: list[str]) -> Iterator[Suggestion]:
    """Rolls with "vs" between them are compared, and those with "and" are added."""
    between = _ROLL.split(text)
    rest = _goal(f"{between[0]} {between[-1]}")
    if all(re.fullmatch(r",? (?:and )?(?:an? )?", each) for each in between[1:-1]):
        dice = Dice("+".join(rolls))
        found = goal_questions(dice, rest)
        yield from found or [_with_leftovers(goal_questions(dice, "")[0], rest)]
        return
    compared = question(f"Roll {' against '.join(rolls)}", "sums", {"roll": rolls})
    rest = re.sub(r"\b(?:which|better|higher|wins?|compare)\b", "", rest).strip(" ,")
    joints = [re.sub(r"\ban? $", "", each) for each in between[1:-1]]
    others = [each for each in joints if not _COMPARING.fullmatch(each)]
    yield _with_leftovers(compared, " ".join([rest, *others])) if rest or others else compared


def _coin_questions(text: str) -> Iterator[Suggestion]:
    coins = _COINS.search(text)
    goal = _goal(_COIN_WORDS.sub("", _COINS.sub("", text, count=1)))
    found = re.fullmatch(rf"({BOUND}|\d+|no|all) (head|tail)s?( in a row)?", goal)
    if not found or bool(coins) == bool(found[3]):
        return
    amount, side = found[1], f"{found[2]}s"
    count = coins[1] if coins else amount
    if not count.isdigit():
        return
    amount = {"no": "exactly 0", "all": f"exactly {count}", count: f"exactly {count}"}.get(
        amount, amount
    )
    amounts = [f"at least {amount}", f"exactly {amount}"] if amount.isdigit() else [amount]
    for each in amounts:
        parameters = {"die": f"{count} coin: heads, tails", "event": f"{side} {read_bound(each)}"}
        title = f"{each.capitalize()} {side} on {count} coins"
        yield question(title, "custom", parameters, is_sure=len(amounts) == 1)
