"""One random question: a start with some controls changed, and perhaps inputs and more asked."""

from contextlib import suppress

from benchmarks.fuzz.notation import Notation
from benchmarks.fuzz.picker import NUMBER, Picker
from benchmarks.fuzz.starts import Family, Start
from benchmarks.fuzz.values import Values
from calculators.engine import limits
from calculators.engine.budget import budget
from calculators.engine.refusal import Refusal
from calculators.forms.parameters import Many, Whole
from calculators.forms.query import link
from oddsweb.answering.asking import Refusals, read
from oddsweb.answering.changing import changed_question
from oddsweb.answering.inputs import NumberInput

_ORIGINS = {"example": 5, "empty form": 3, "preset": 2, "taps": 0.7}
_MENDS = 5
_INPUTS = ["n", "m", "cover", "Épée"]


class Question:
    """`query` is what the link says, and `features` names what went into it."""

    def __init__(self, picker: Picker, start: Start) -> None:
        self.picker = picker
        self.start = start
        self.controls = dict(start.controls)
        self.query: dict[str, list[str]] = {}
        if not start.page.is_preset:
            self.query = {name: [*texts] for name, texts in start.settings.items()}
        self.features: set[str] = set()

    @property
    def link(self) -> str:
        return link(self.start.page.path, self.query)

    @property
    def values(self) -> Values:
        settings = self.start.settings if self.start.page.is_preset else {}
        parameters = {**self.start.page.calculator.form.parameters(), **self.controls}
        return Values(self.picker, parameters, {**settings, **self.query})

    def fill_in(self) -> None:
        """From an empty form."""
        self.query = {}
        for name, control in self.controls.items():
            if control.needed or self.picker.happens(0.15 if control.fold else 0.55):
                self.query[name] = self.values.texts(name)

    def change(self) -> None:
        """Sets one control anew, or changes one number or entry in it."""
        picker = self.picker
        if not self.controls:
            return
        name = picker.choice([*self.controls, *(n for n in self.query if n in self.controls)])
        texts = self.query.get(name, [])
        if not texts or picker.happens(0.3):
            self.query[name] = self.values.texts(name)
            return
        place = picker.randrange(len(texts))
        if not self.controls[name].is_list or picker.happens(0.6):
            changed = picker.renumbered(texts[place])
            texts[place] = self.values.text(name) if changed == texts[place] else changed
        elif picker.happens(0.7):
            texts.insert(picker.randint(0, len(texts)), self.values.text(name))
        else:
            del texts[place]

    def tap(self) -> None:
        """Follows one key of the page's pad."""
        with suppress(Refusals, Refusal), budget():
            result = self.start.page.ask(self.query, "", is_adjusting=False, is_data=False)
            pad = result.report.pad and result.report.pad()
            keys = [*pad.keys, *pad.other_keys] if pad else []
            if changes := [key.changes for key in keys if key.changes is not None]:
                query = changed_question(result, self.picker.choice(changes))
                self.query = {name: [*texts] for name, texts in query.items()}

    def enlarge(self) -> None:
        """Makes one number large, since one is often all that it takes to make a question slow."""
        picker = self.picker
        if lists := [texts for texts in self.query.values() if NUMBER.search("".join(texts))]:
            texts = picker.choice(lists)
            place = picker.randrange(len(texts))
            most = picker.choice([100, 10_000, limits.COUNT.most])
            texts[place] = picker.renumbered(texts[place], round(most ** picker.uniform(0.5, 1)))

    def mend(self) -> None:
        """Clears or sets anew what the form refuses, so that most questions reach the engine."""
        for _ in range(_MENDS):
            faulty = [name for name in self._faulty() if name in self.controls]
            if not faulty:
                return
            for name in faulty:
                if name in self.query and self.picker.happens(0.4):
                    del self.query[name]
                else:
                    self.query[name] = self.values.texts(name)

    def _faulty(self) -> list[str | None]:
        page = self.start.page
        try:
            with budget():
                read(page.calculator, page.spelled_out(self.query))
        except Refusals as refused:
            return [refusal.field for refusal in refused.refusals]
        except Exception:  # left as it is, for the checks to meet
            return []
        return []

    def add_input(self) -> None:
        """Puts an input in place of a number."""
        name = self.picker.choice(_INPUTS)
        spots = [
            (texts, place, number)
            for key, texts in self.query.items()
            if key in self.start.controls
            for place, text in enumerate(texts)
            for number in NUMBER.finditer(text)
        ]
        if not spots or name.lower() in self.query:
            return
        texts, place, number = self.picker.choice(spots)
        before, after = texts[place][: number.start()], texts[place][number.end() :]
        use = f"(@{name})" if after[:1].isalpha() else f"@{name}"
        texts[place] = before + use + after
        self.query[name.lower()] = [number[0]]
        self.controls[name.lower()] = NumberInput(name)
        if self.picker.happens(0.3):
            self.query[name.lower()] = self.values.texts(name.lower())
        self.features.add("inputs")

    def variation(self) -> str:
        picker = self.picker
        numbers = [name for name, each in self.controls.items() if isinstance(each, Whole)]
        in_use = [name for name in self.query if name in self.controls]
        name = picker.choice([*self.controls, *numbers, *in_use * 3] or ["nothing"])
        control = self.controls.get(name)
        item = control.item if isinstance(control, Many) else control
        if isinstance(item, Whole) and picker.happens(0.8):
            first, step = int(NUMBER.findall(self.values.text(name) + " 1")[0]), picker.number(1)
            count = picker.number(1, limits.CELLS.most, usual=2)
            if picker.happens(0.7):
                return f"{name}:{first}..{first + count - 1}"
            return f"{name}:{first + count * step}..{first} by {step}"
        if control is None:
            return f"{name}:1..3"
        texts = [self.values.text(name) for _ in range(picker.length(30) + 1)]
        return f"{name}:{'|'.join(dict.fromkeys(texts))}|"

    def explore(self) -> None:
        """Adds some of `vary`, `aim`, `tries`, `reach`, `of` and the improvements."""
        picker = self.picker
        wanted = picker.weighted(
            {
                "vary": 5,
                "vary aim": 3,
                "vary vary": 2,
                "tries": 4,
                "reach": 2,
                "tries reach": 2,
                "tries vary": 1,
                "reach vary aim": 0.5,
                "improvements": 0.7,
            }
        ).split()
        if picker.happens(0.25):
            wanted.append("of")
        for name in wanted:
            if name == "improvements":
                self.query["table"] = [name]
            else:
                self.query.setdefault(name, []).append(self._further(name))
        self.features.update(wanted)

    def _further(self, name: str) -> str:
        if name == "vary":
            return self.variation()
        if name == "aim":
            return Notation(self.picker).chance()
        if name == "of":
            return self.picker.choice([*self.start.keys.answers * 3, "wait", "tries_to_reach"])
        return str(self.picker.number(least=1, usual=self.picker.choice([3, 10, 30])))


def random_question(picker: Picker, family: Family) -> Question:
    starts = {
        "example": family.examples,
        "empty form": [family.bare],
        "preset": family.presets,
        "taps": [family.bare] if family.bare.keys.has_pad else [],
    }
    origin = picker.weighted({name: _ORIGINS[name] for name in starts if starts[name]})
    question = Question(picker, picker.choice(starts[origin]))
    question.features.add(origin)
    if origin == "empty form":
        question.fill_in()
    elif origin == "taps":
        for _ in range(picker.randint(1, 4)):
            question.tap()
    else:
        for _ in range(picker.choice([1, 2, 2, 3, 4])):
            question.change()
    if picker.happens(0.9):
        question.mend()
    if picker.boldness:
        for _ in range(picker.choice([0, 1, 1, 2])):
            question.enlarge()
    if origin != "preset" and picker.happens(0.15):
        for _ in range(picker.length(len(_INPUTS))):
            question.add_input()
    return question
