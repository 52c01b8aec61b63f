"""The site's page on notation, as plain data. Every entry is a question that can be asked."""

from collections.abc import Sequence
from urllib.parse import urlencode

from calculators.record import Record


class GuideExample(Record):
    text: str  # what is typed
    meaning: str
    calculator: str
    query: str
    refused: str | None = None  # the code of the refusal that it shows


class Section(Record):
    title: str
    intro: str
    entries: Sequence[GuideExample]


def roll(text: str, meaning: str, refused: str | None = None, **others: str) -> GuideExample:
    return GuideExample(text, meaning, "sums", urlencode({"roll": text, **others}), refused)


def bag(text: str, meaning: str, refused: str | None = None, **others: str) -> GuideExample:
    return GuideExample(text, meaning, "draws", urlencode({"bag": text, **others}), refused)


def row(text: str, meaning: str, **others: str) -> GuideExample:
    return GuideExample(text, meaning, "custom", urlencode({"die": text, **others}))


def on_total(text: str, meaning: str) -> GuideExample:
    return GuideExample(text, meaning, "sums", urlencode({"event": text}))


def on_dice(text: str, meaning: str, *dice: str, refused: str | None = None) -> GuideExample:
    query = urlencode({"die": dice or ["5d6"], "event": text}, doseq=True)
    return GuideExample(text, meaning, "custom", query, refused)


RED = "3 red: 3 hit, crit, 2 focus, 2 blank"
GREEN = "2 green: 3 evade, 2 focus, 3 blank"

SECTIONS = [
    Section(
        "Dice and arithmetic",
        "Letter case and spaces around signs do not matter. Every roll is restated in words, so "
        "you can check that it was read as you meant.",
        [
            roll("3d6", "Three six-sided dice, added up"),
            roll("d20+5", "One twenty-sided die, plus 5"),
            roll("d%", "1 to 100"),
            roll("4dF", "Four Fate dice, each −1, 0 or +1"),
            roll("6d{0,0,1,1,2,2}", "Six dice with these faces"),
            roll("d{1,2,3,4,5,6 x5}", "A loaded die: the 6 is five times as likely"),
            roll("(d4)d6", "Roll a d4, and then that many d6"),
            roll("2d6*10", "Multiply with * or ×"),
            roll("8d6/2", "Division rounds down"),
            roll("max(d8, d6)", "The higher of two rolls; min gives the lower"),
            roll("abs(d6-d6)", "The gap between two dice"),
            roll("2d6 3", "A space adds, because a typed link turns + into a space"),
        ],
    ),
    Section(
        "Keep and drop",
        "The number is 1 if you leave it out.",
        [
            roll("4d6kh3", "Keep the highest 3; also k3"),
            roll("2d20kl1", "Keep the lowest: disadvantage"),
            roll("4d6dl1", "Drop the lowest; also d1 or pl1"),
            roll("4d6dh1", "Drop the highest; also ph1"),
            roll("4d6 drop lowest", "In words; also keep highest 3, and d20 with advantage"),
            roll("5d6dh1dl1", "The middle three"),
            roll("{d8, d6, d4}kh2", "The best two of unlike dice"),
        ],
    ),
    Section(
        "Reroll, explode and clamp",
        "Modifiers apply from left to right, and a die that is rolled afresh starts plain. "
        "Explosions are followed until the rest cannot move an answer by 1e-12.",
        [
            roll("2d6ro<=2", "Reroll 1s and 2s once"),
            roll("d4rr1rr4", "Reroll 1s and 4s until none is left"),
            roll("3d6!", "Each 6 adds another die; also x or e6"),
            roll("2d6!!kh1", "Each 6 adds a further roll to the same die"),
            roll("d6!p", "The same, with 1 off each further roll"),
            roll("d10!(>=9)", "Explode on 9 or 10; also e>=9 or x>=9"),
            roll("4d6!kh3", "Explode, and then keep"),
            roll("8d4kh4!", "Keep, and then explode"),
            roll("d6!", "With an explosion limit of 2, the answer is exact", depth="2"),
            roll("8d6min2", "A die under 2 counts as 2; also mi2"),
            roll("3d6max5", "A die over 5 counts as 5; also ma5"),
        ],
    ),
    Section(
        "Count and compare",
        "The signs < and > are always strict. A comparison is worth 1 if it holds, and else 0.",
        [
            roll("5d10cs>=8", "Count the dice that show 8 or more"),
            roll("5d10cs>=8f1", "The same, less one for each 1; also 5d10>=8f1"),
            roll("(2d6)>=7", "The chance that the total is 7 or more"),
            roll("d20+5>=15", "The chance to reach 15"),
            roll("3d6>10", "The total, since no single die is over 10"),
            roll("(2d6)>(d12)", "The chance that one roll beats another"),
        ],
    ),
    Section(
        "Rolls that are not guessed at",
        "Dice tools disagree about these, so you are offered each reading. A roll that cannot work "
        "is refused with the reason.",
        [
            roll("5d10>7", "The total, or a count of dice?", "ambiguous"),
            roll("d8!>=4", "Explode on 4 and over, or reach 4?", "ambiguous"),
            roll("2d6r1", "Reroll once, or until none is left?", "ambiguous"),
            roll("2d6x6", "Explode, or multiply?", "ambiguous"),
            roll("2d6!=4", "Explode, or compare?", "ambiguous"),
            roll("d66", "Tens and units, or one die?", "ambiguous"),
            roll("4d6 d1", "Drop a die, or add one?", "ambiguous"),
            roll("2d6 t7", "The total, or a count of dice?", "ambiguous"),
            roll("10 (3d6)", "An average and its roll, a sum, or a product?", "ambiguous"),
            roll("d1!", "It never ends", "invalid"),
            roll("d6/(d2-1)", "It can divide by zero", "invalid"),
        ],
    ),
    Section(
        "Face lists",
        "The faces of a die, or the contents of a bag, separated by commas, semicolons or new "
        "lines. The result shows how they were read.",
        [
            bag("3 hit, crit, 2 blank", "Three faces with a hit, one crit and two with nothing"),
            bag("hit x3, 2x miss", "A count may come before or after"),
            bag("hit+crit, damage*2 + surge", "Faces with several symbols"),
            bag("1..6, +1 x5, -2 + skull", "Numbers, which add to the total"),
            bag("24% blue, 76% red", "Weights, as percentages that total 100", replace="1"),
            bag("2 white shield, skull", "In a condition, this name is white_shield"),
            bag("cards", "The 52-card deck", draw="5", event="ace >= 2"),
            bag("52 cards", "The same, with a card by name", draw="5", event="ace of spades"),
            bag("hit ×2, miss", "Two faces, or a double one?", "ambiguous"),
            bag("1,000 red", "A thousand, or two entries?", "ambiguous"),
        ],
    ),
    Section(
        "Dice rows",
        "A row is a count, a name and a colon, and then the faces of each die.",
        [
            row(RED, "Three red dice with these eight faces", event="hit + crit >= 2"),
            row("3 skull, 2 shield, blank", "Without a colon, one die", event="skull"),
            row("5d6", "Five plain dice", event="alike >= 3"),
            row("2 challenge: d10", "Two ten-sided dice with a name", event="highest < 7"),
            row(
                '"attack (red)" x3: hit, blank',
                "The count may come last, and a name in quotes may hold anything",
                event='"attack (red)".hit = 3',
            ),
        ],
    ),
    Section(
        "Conditions",
        "A condition picks out the rolls that you hope for, or those that are given. It takes the "
        "same arithmetic as a roll. A number is true unless it is 0.",
        [
            on_total("total >= 9", "Also =, !=, <, <= and >"),
            on_total("3 < total <= 9", "A chain of tests"),
            on_total("total in {2, 3, 12}", "One of these"),
            on_total("total in 5..9", "A range, with both ends"),
            on_total("prime(total)", "Also even and odd"),
            on_total("7 or 11", "For dice totals, you may leave out the word total"),
            on_dice("hit + crit > evade", "A symbol is how many of it show", RED, GREEN),
            on_dice("red.focus and not green.focus", "A look at one row", RED, GREEN),
            on_dice("highest = 6 and lowest > 1", "The highest and lowest numbers"),
            on_dice("highest(2) >= 5", "The second highest, or 0 if there is none; also lowest(2)"),
            on_dice("if(crit, 2 * hit, hit) > evade", "One value or the other", RED, GREEN),
            on_dice("pick(highest, 0, 0, 1, 1, 2, 4) >= 2", "Look up a list; past its ends, 0"),
            on_dice("count(6) >= 2", "How many show a 6"),
            on_dice("alike >= 4", "The most that show one number"),
            on_dice("run >= 4", "The longest straight"),
            on_dice("sets(3) and sets(2)", "A full house: three alike and two alike"),
            on_dice("2+ hits and no focus", "In words; also at least 2, or 2 or more", RED),
            on_dice("at least two 6s", "The same as count(6) >= 2"),
            on_dice("full house", "Hands by name. Three alike also hold a pair"),
            on_total("8 and up", "Also 8+, at least 8, and between 5 and 9"),
            on_dice("total = 8-12", "A range, or a subtraction?", refused="ambiguous"),
            on_dice("hits >= 2", "An unknown name gets the nearest one", RED, refused="invalid"),
        ],
    ),
]
