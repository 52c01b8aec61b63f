import json
import sys

import pytest

from calculators.registry import calculators
from oddsweb.cli.main import main
from tests.servers import oddsweb


@pytest.fixture
def run(monkeypatch, capsys):
    """Gives the exit status, stdout and stderr."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["oddsweb", *map(str, arguments)])
        try:
            main()
        except SystemExit as stop:
            return stop.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    return run


def test_a_calculator_needs_no_database_and_no_data_folder(tmp_path):
    done = oddsweb(tmp_path / "absent", "race", "--k", "6", "--answer", "seat_1", DATABASE_URL="x")
    assert (done.returncode, float(done.stdout)) == (0, 6 / 11)
    assert not (tmp_path / "absent").exists()


@pytest.mark.parametrize(("show", "text"), [("fraction", "6/11\n"), ("percent", "54.5%\n")])
def test_one_answer_follows_show(run, show, text):
    assert run("race", "--answer", "seat_1", "--show", show) == (0, text, "")


def test_a_table_in_a_pipe_is_whole_and_tab_separated(run):
    lines = run("race", "--table", "by_size")[1].splitlines()
    assert (len(lines), lines[0]) == (95, "k\tsingle\tseat_1\tseat_2")
    assert float(lines[1].split("\t")[2]) == 6 / 11


def test_a_wide_table_fits_the_terminal_with_nothing_cut(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "70")
    text = run("seafall", "--dice", 6, "--need", 5)[1]
    assert "35.1% to roll at least 5 successes on 6 dice" in text
    assert "0.23%" in text  # the last cell
    assert max(map(len, text.splitlines())) <= 70


@pytest.mark.parametrize("calculator", calculators(), ids=lambda each: each.name)
def test_help_lists_every_parameter(run, calculator):
    status, text, _ = run(calculator.name, "--help")
    assert status == 0
    assert all(f"--{name}" in text for name in calculator.form.parameters())
    assert calculator.name in run("--help")[1]


def test_lists_switches_and_leading_minus_signs(run):
    def permalink(*arguments):
        return json.loads(run(*arguments, "--format", "json")[1])["permalink"]

    assert permalink("race", "--need", 2, "--need", 3, 4) == "/race/?need=2&need=3&need=4"
    assert permalink("pools", "--double", "--min_dice", 2) == "/pools/?double=1&min_dice=2"
    assert run("sums", "--roll", "-d3+5", "--answer", "mean", "--show", "fraction")[1] == "3\n"


def test_the_format_follows_the_name_of_the_file(run, tmp_path):
    assert run("race", "--output", tmp_path / "odds.PDF")[0] == 0
    assert (tmp_path / "odds.PDF").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["race", "--k", "0"], "--k: This must be at least 2."),
        (["race", "--answer", "nope"], "seat_1"),
        (["race", "--table", "nope"], "try: by_size"),
        (["race", "--output", "/no/such/folder/odds.csv"], "Cannot write"),
        (["race", "--sides", "6"], "--sides"),
        (["sums", "--roll", "999999d999999"], "too large"),
        (["roulette"], "race"),
    ],
)
def test_bad_input_is_named_on_stderr_with_status_2(run, arguments, message):
    status, printed, complaint = run(*arguments)
    assert (status, printed) == (2, "")
    assert message in complaint
