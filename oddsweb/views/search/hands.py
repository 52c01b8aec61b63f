"""Reads a question about a hand: of playing cards, from a deck of one's own, or of five dice."""

import re
from collections.abc import Iterator

from calculators.notation.bounds import BOUND, read_bound
from calculators.record import replace
from oddsweb.views.search.goals import PATTERN
from oddsweb.views.search.suggestion import Suggestion, question, sure_if_alone

_POKER_HAND = 5
_ASKING = re.compile(
    r"\b(?:what|whats|is|are|the|odds|chances?|probability|how|likely|often|will|do|can|i|you|my"
    r"|get|getting|being|be|dealt|draw|drawing|drawn|roll|rolling|rolled|have|want|need|see|to|for"
    r"|from|with|on|out|and|standard|opening|hand|of(?! a kind| (?:heart|spade|club|diamond))"
    r"|in(?! a row)|(?<!of )an?)\b|[?!,.:]"
)
_SUITED = r"(?:royal |straight )?flush"
_CARD = r"(?:ace|king|queen|jack|heart|spade|club|diamond|face card)s?"
_ONE_CARD = r"(?:ace|king|queen|jack|\d+) of (?:heart|spade|club|diamond)s"
_DRAWN = re.compile(
    r"\b(?:(\d+)[ -](?:cards?|draws)\b|(?:draw|drawing|hand of) (\d+)\b(?! \w+s\b))"
)
_DECK = re.compile(r"\b(?:(\d+)[ -]cards? deck|deck of (\d+)(?: cards)?)\b")
_COPIES = re.compile(r"\b(\d+) (?:copies|outs)\b")
_SHOWING = re.compile(r"\b[1-6](?:,? [1-6]){4}\b(?! of a)|\b[1-6]{5}\b")
_OF_CARDS = re.compile(r"\b(?:poker|cards?|deck)\b")
_WITH_REROLLS = re.compile(r"\b(?:yahtzee|yatzy)\b")
_ONE_THROW = re.compile(r"\b(?:1|single|first) (?:roll|throw|go)\b")


def hand_questions(text: str) -> list[Suggestion]:
    """`text` is plain, with its numbers in digits."""
    text = re.sub(r"\bpocket pair\b", "pair in 2 cards", text)
    text = re.sub(rf"\bpocket ({_CARD})\b", r"2 \1 in 2 cards", text)
    found = [*_own_deck(text)] or [*_playing_cards(text), *_five_dice(text)]
    return sure_if_alone(found)


def _bare(text: str) -> str:
    return " ".join(_ASKING.sub(" ", text).split())


def _taken(pattern: re.Pattern[str], text: str) -> tuple[int | None, str]:
    """The number that the pattern finds, and the text without it."""
    found = pattern.search(text)
    if found is None:
        return None, text
    return int(found[found.lastindex or 0]), pattern.sub("", text, count=1)


def _own_deck(text: str) -> Iterator[Suggestion]:
    """Such as "4 copies in a 60 card deck, draw 7"."""
    copies, text = _taken(_COPIES, text)
    deck, text = _taken(_DECK, text)
    if deck is None and len(_DRAWN.findall(text)) == 2:
        sizes = sorted(int(cards or draw) for cards, draw in _DRAWN.findall(text))
        deck, text = sizes[1], f"draw {sizes[0]} {_DRAWN.sub('', text)}"
    draw, text = _taken(_DRAWN, text)
    bound = read_bound(_bare(_OF_CARDS.sub("", text)) or "1+")
    if copies and deck and draw and bound and copies < deck:
        parameters = {"bag": f"{copies} wanted, {deck - copies} other", "draw": str(draw)}
        amount = _bare(_OF_CARDS.sub("", text)) or "at least 1"
        title = f"{amount.capitalize()} of {copies} copies in {draw} cards from {deck}"
        yield question(title, "draws", {**parameters, "event": f"wanted {bound}"})


def _playing_cards(text: str) -> Iterator[Suggestion]:
    deck, rest = _taken(_DECK, text)
    draw, rest = _taken(_DRAWN, rest)
    if draw == 52:
        draw, rest = _taken(_DRAWN, rest)
    goal = _bare(re.sub(r"(?<!face )\b(?:poker|cards?|deck)\b", "", rest))
    if deck not in (None, 52):
        return
    if re.fullmatch(rf"{_CARD}|{_ONE_CARD}", goal) and (draw or "draw" in text or " of " in goal):
        events, usual = [f"at least 1 {goal}"], 1
    elif re.fullmatch(rf"(?:{BOUND}|no) {_CARD}", goal):
        events, usual = [goal], _POKER_HAND
    elif re.fullmatch(rf"\d+ {_CARD}", goal):
        events, usual = [f"at least {goal}", f"exactly {goal}"], _POKER_HAND
        if goal.startswith(f"{draw} "):  # all of them, which is the same either way
            del events[0]
    elif re.fullmatch(rf"pair {_CARD}", goal):
        events, usual = [goal.replace("pair", "at least 2")], _POKER_HAND
    elif re.fullmatch(
        rf"{_SUITED}|(?:2 )?pairs?|trips|quads|full house|straight|[34] of a kind", goal
    ):
        events, usual = [goal], _POKER_HAND
    else:
        return
    for event in events:
        parameters = {"bag": "cards", "draw": str(draw or usual), "event": event}
        title = f"{event.capitalize()} in {draw or usual} of 52 cards"
        assumed = "" if draw else f"you draw {usual}"
        yield question(title, "draws", parameters, assumed=assumed)


def _five_dice(text: str) -> Iterator[Suggestion]:
    """A pattern in a turn of three rolls, or in one roll, and perhaps from the dice that show."""
    if _OF_CARDS.search(text):
        return
    showing, is_one_throw = _SHOWING.search(text), _ONE_THROW.search(text)
    rerolls, rest = _taken(
        re.compile(r"\b(\d+) (?:re-?rolls?)(?: left)?\b"), _SHOWING.sub("", text)
    )
    rest = _bare(_ONE_THROW.sub("", rest))
    goal = _WITH_REROLLS.sub("", rest, count=1).strip()
    if not goal and (is_one_throw or re.search(r"\ban? (?:yahtzee|yatzy)$", text.rstrip("?"))):
        goal = rest
    if not re.fullmatch(PATTERN, goal) or re.fullmatch("doubles?", goal):
        return
    if is_one_throw and not showing and rerolls is None:
        parameters = {"die": "5d6", "event": goal}
        yield question(f"{goal.capitalize()} in one roll of 5d6", "custom", parameters)
    elif not is_one_throw:
        have = ", ".join(re.findall(r"\d", showing[0])) if showing else None
        title = f"{goal.capitalize()} on five dice" + (f", from {have}" if have else "")
        asked = question(title, "rerolls", {"rerolls": rerolls, "goal": goal, "have": have})
        if rerolls is None:
            yield replace(asked, assumed="2 rerolls, with best play")
        else:
            yield replace(asked, settings=f"Rerolls left {rerolls}")
