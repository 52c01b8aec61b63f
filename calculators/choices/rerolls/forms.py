from collections.abc import Iterator, Sequence
from typing import Any

from calculators.choices.rerolls import pickers
from calculators.choices.rerolls.goals import wanted
from calculators.choices.rerolls.showing import Showing, read_showing
from calculators.choices.rerolls.turn import Turn, with_sides_named
from calculators.engine import limits
from calculators.engine.refusal import Invalid, blame
from calculators.forms.conditions import Expression, Predicate
from calculators.forms.dice import DiceRows
from calculators.forms.fields import Several
from calculators.forms.offers import face_names
from calculators.forms.parameters import Parsed, Whole
from calculators.forms.question import QuestionForm
from calculators.forms.sentences import Sentences
from calculators.notation.faces import FaceEntry, FaceList
from calculators.notation.faces.parsing import parse_faces
from calculators.notation.faces.picking import ranked
from calculators.notation.hands import check_names
from calculators.notation.rows.dice import DiceRow
from calculators.notation.typed import quoted

MORE = "Opposing dice, locked faces and limits"
BOTH_SIDES = ("die", "against")


class Goal(Predicate):
    """Ready goals to pick from, in front of the control for any other condition."""

    control = "rerolls/goal.html"
    refreshed = "rerolls/next_goal.html"
    scripts = (*Predicate.scripts, "rerolls/goal-picker.js")
    styles = (*Predicate.styles, "rerolls/rerolls.css")
    dice_in_form = staticmethod(pickers.dice_in_form)
    goal_picker = staticmethod(pickers.goal_picker)

    def in_words(self, texts: Sequence[str]) -> str:
        goal = self.read_texts(texts)
        return wanted(goal) if goal else ""


class Have(Parsed[Showing]):
    control = "rerolls/have.html"
    refreshed = "rerolls/next_tray.html"
    scripts = ("rerolls/dice-tray.js",)
    styles = ("rerolls/rerolls.css",)
    is_picked = True  # so that a cleared tray stays clear on a preset that has a hand
    dice_in_form = staticmethod(pickers.dice_in_form)
    dice_tray = staticmethod(pickers.dice_tray)

    def takes(self) -> str:
        return "a face list, such as 2, 3, 4, 4, 6"


class RerollsForm(QuestionForm[Turn]):
    die = DiceRows("Dice", default="5d6")
    rerolls = Whole("Rerolls left", least=0, most=limits.COUNT, default=2)
    limit = Whole(
        "Most dice",
        "In one reroll.",
        least=0,
        most=limits.COUNT,
        start=1,
        placeholder="All",
        fold=MORE,
    )
    goal = Goal(
        "Goal",
        "What the dice should show in the end.",
        names_from=BOTH_SIDES,
        placeholder="run >= 4",
    )
    score = Expression(
        "Score",
        "In place of a goal: a value to make as high as possible.",
        names_from=BOTH_SIDES,
        placeholder="total",
    )
    have = Have(
        "Your dice",
        "The faces showing now, with ? for a die that is still to be rolled. Left empty, the turn "
        "starts with a free roll.",
        parse=read_showing,
        placeholder="2, 3, 4, 4, 6",
    )
    against = DiceRows(
        "Against", "Dice that are rolled once you have finished. The goal may name them.", fold=MORE
    )
    locked = Sentences[FaceList](
        "Locked faces",
        "A die that shows one of these cannot be rerolled.",
        item=Parsed("Faces", parse=parse_faces, placeholder="such as dynamite"),
        most=limits.ROWS,
        add_label="Lock a face",
        sentences={"Locked": [Several("faces", "Faces", options=face_names("die"))]},
        fold=MORE,
    )
    until = Predicate(
        "No rerolls once",
        "The rolling ends as soon as your dice show this.",
        names_from="die",
        placeholder="such as dynamite >= 3",
        fold=MORE,
    )

    def build(self, **values: Any) -> Turn:
        rows, against = with_sides_named(values["die"], values["against"])
        goal, score, have, until = (values[name] for name in ("goal", "score", "have", "until"))
        dice = sum(row.count for row in rows)
        if goal and score:
            raise Invalid("Give a goal or a score, not both.", field="score")
        if not goal and not score:
            raise Invalid(
                "Choose a goal, or give a score.", field="goal", suggestions=[f"alike >= {dice}"]
            )
        with blame("goal" if goal else "score"):
            check_names(goal or score, [*rows, *against])
        if until:
            with blame("until"):
                check_names(until, rows)
        if have:
            with blame("have"):
                have.check_size(dice)
        return Turn(
            rows,
            values["rerolls"],
            values["limit"],
            aim=goal or score,
            is_goal=bool(goal),
            have=have,
            against=against,
            locked=tuple(_locked(values["locked"], rows)),
            until=until,
        )


def _locked(lists: Sequence[FaceList], rows: Sequence[DiceRow]) -> Iterator[FaceEntry]:
    for index, faces in enumerate(lists):
        with blame("locked", index):
            for entry in faces.entries:
                if entry.weight != 1:
                    raise Invalid(f"Name the faces without counts, unlike {quoted(str(entry))}.")
                if not any(ranked(row.faces.every_face, [entry]) for row in rows):
                    raise Invalid(f"{quoted(entry.label)} is not a face of your dice.")
                yield entry
