from collections.abc import Callable, Iterator, Mapping
from math import inf, sqrt

from calculators.engine.budget import deferred, foresee, remaining
from calculators.engine.refusal import TooLarge
from calculators.fights.battles import tables
from calculators.fights.battles.forces import Battle, Force
from calculators.fights.battles.notes import notes, working
from calculators.fights.battles.odds import Course
from calculators.fights.battles.orders import BEST, distinct_orders, in_words
from calculators.fights.battles.units import Unit
from calculators.record import replace
from calculators.report import (
    Answer,
    Kind,
    Link,
    Note,
    OnDemand,
    OnDemandList,
    Report,
    Table,
    joined,
)
from calculators.shared.words import counted, listed, so_many

WORTH_SAYING = {"take": 0.005, "win": 0.005, "swing": 0.05}  # the gain from another order of loss


def report(battle: Battle) -> Report:
    course, by_order = _courses(battle)
    outcome, error = course.end.outcome, course.error
    question = f"{describe(battle.attacker)} attacking {describe(battle.defender)}"
    wins, undecided = "that the attacker wins", "Stalemate"
    if battle.rounds:
        question += f", for at most {counted(battle.rounds, 'round')}"
        wins += f" within {counted(battle.rounds, 'round')}"
    if battle.rounds or any(unit.retreat_at for unit in battle.units):
        undecided = "Undecided"
    chances = {
        "attacker_wins": Answer("Attacker wins", outcome.attacker_wins, error=error),
        "defender_wins": Answer("Defender wins", outcome.defender_wins, error=error),
        "both_lost": Answer("Both wiped out", outcome.both_lost, error=error),
        "undecided": Answer(undecided, outcome.undecided, error=error),
    }
    return Report(
        question=question,
        answers=joined(chances, OnDemand(_further_answers(battle, course))),
        lead="attacker_wins",
        sentence=f"{wins}, with {counted(battle.attacker.size, 'unit')} "
        f"against {battle.defender.size:,}",
        split=[*chances],
        tables=OnDemand(_tables(battle, course, by_order)),
        notes=OnDemandList(lambda: [*_advice(battle, course, by_order), *notes(battle, course)]),
        working=OnDemandList(lambda: working(battle, course)),
    )


def describe(force: Force) -> str:
    return listed([_with_rules(unit) for unit in force.units if unit.count]) or "nobody"


def _with_rules(unit: Unit) -> str:
    """So that a shared picture or table says which special rules its figures count."""
    text = so_many(unit.count, unit.name)
    if unit.is_plain:
        return text
    return f"{text} ({unit.entries})"


def _courses(battle: Battle) -> tuple[Course, Callable[[], Mapping[str, Course]]]:
    """The battle as it was asked, and a way to get it in each of the usual orders of loss."""
    if battle.order == BEST:
        courses = {order: Course(battle, order) for order in distinct_orders(battle.attacker)}
        return _best(courses, battle.goal), lambda: courses
    before = remaining()
    course = Course(battle, battle.order)
    steps_each = before - remaining()

    def by_order() -> Mapping[str, Course]:
        orders = distinct_orders(battle.attacker)
        foresee(2 * steps_each * (len(orders) - 1))  # so as to leave enough for the other tables
        others = {order: Course(battle, order) for order in orders if order != course.order}
        return {order: others.get(order, course) for order in orders}

    return course, deferred(by_order)


def _best(courses: Mapping[str, Course], goal: str) -> Course:
    """The first of those that rounding cannot tell apart."""
    return max(courses.values(), key=lambda course: round(course.score(goal), 9))


def _further_answers(battle: Battle, course: Course) -> dict[str, Callable[[], Answer]]:
    def mean(label: str, value: float, most: float) -> Answer:
        if value == inf:
            return Answer(label, None, Kind.NUMBER)
        return Answer(label, value, Kind.NUMBER, course.error * max(most, 1))

    def if_won(label: str, side: int) -> Answer:
        chances = course.left_alone()[side]
        won = sum(chances[1:])
        if not won:
            return Answer(label, None, Kind.NUMBER)
        left = sum(units * chance for units, chance in enumerate(chances))
        return mean(label, left / won, 2 * len(chances))

    def lost(label: str, side: int) -> Answer:
        return replace(mean(label, course.value_lost[side], value), is_idle=not battle.has_costs)

    def spread() -> float:
        swings = course.swings().items()
        return sqrt(sum(chance * (swing - course.swing) ** 2 for swing, chance in swings))

    attacker, defender, end = battle.attacker, battle.defender, course.end
    value = attacker.value + defender.value
    all_can_take = not any(unit.cannot_take_ground for unit in attacker.units)
    answers = {
        "attackers_left": lambda: mean("Attackers left, on average", end.attackers, attacker.size),
        "defenders_left": lambda: mean("Defenders left, on average", end.defenders, defender.size),
        "attackers_left_if_won": lambda: if_won("Attackers left, if they win", 0),
        "defenders_left_if_won": lambda: if_won("Defenders left, if they win", 1),
        "rounds": lambda: mean("Rounds, on average", course.rounds, course.rounds),
        "attacker_takes": lambda: Answer(
            "Attacker takes the ground", course.takes, error=course.error, is_idle=all_can_take
        ),
        "attacker_cost": lambda: lost("Attacker's value lost", 0),
        "defender_cost": lambda: lost("Defender's value lost", 1),
    }
    if battle.has_costs:
        answers["swing"] = lambda: mean("Swing to the attacker", course.swing, value)
        answers["swing_spread"] = lambda: mean("Swing's standard deviation", spread(), 2 * value)
    return answers


def _tables(
    battle: Battle, course: Course, by_order: Callable[[], Mapping[str, Course]]
) -> dict[str, Callable[[], Table]]:
    makers = {
        "endings": lambda: tables.endings(course),
        "survivors": lambda: tables.survivors(course),
        "by_round": lambda: tables.by_round(course),
    }
    if battle.has_costs:
        makers["swing"] = lambda: tables.swing(course)
    if _compares_orders(battle):
        makers["orders"] = lambda: tables.orders(
            by_order(), course.order, has_ground=battle.has_ground
        )
    return makers


def _compares_orders(battle: Battle) -> bool:
    """It takes a battle for each order, so a question that has no use for it does not pay."""
    return battle.has_costs or battle.has_ground or battle.order != "listed"


def _advice(
    battle: Battle, course: Course, by_order: Callable[[], Mapping[str, Course]]
) -> Iterator[Note]:
    if not _compares_orders(battle):
        return
    try:
        best = _best(by_order(), battle.goal)
    except TooLarge:
        return  # the table of orders says so
    score, now = best.score(battle.goal), course.score(battle.goal)
    if score - now < WORTH_SAYING[battle.goal]:
        return
    if battle.goal == "swing":
        gain = f"the swing is {score - now:.2f} better"
    elif battle.goal == "take" and battle.has_ground:
        gain = f"the chance to take the ground is {100 * (score - now):.1f} points higher"
    else:
        gain = f"the chance to win is {100 * (score - now):.1f} points higher"
    yield Note(
        f"If the attacker loses units {in_words(best.order)}, {gain}.",
        Link("Use that order", {"order": best.order}),
    )
