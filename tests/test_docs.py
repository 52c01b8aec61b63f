"""The manual keeps up with the code."""

import re
import shutil
import subprocess

import pytest

from docs.generate import pages
from tests.examples import EXAMPLES, answered
from tests.servers import COMMAND, ROOT

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("name", pages())
def test_generated_pages_are_current(name):
    is_current = (ROOT / "docs" / name).read_text() == pages()[name]
    assert is_current, "run: .venv/bin/python -m docs.generate"


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "oddsweb").rglob("*.py"))
    names = set(re.findall(r'"(ODDSWEB_[A-Z_]+|DATABASE_URL|REDIS_URL)"', source))
    deployment = (ROOT / "docs" / "deployment.md").read_text()
    assert len(names) >= 8
    assert {name for name in names if f"`{name}`" not in deployment} == set()


@pytest.mark.parametrize("link", EXAMPLES)
def test_every_key_is_documented(link):
    result = answered(link)
    page = (ROOT / "docs" / "calculators" / f"{result.calculator.name}.md").read_text()
    stems = {re.sub(r"_\d+$", "", key) for key in [*result.report.answers, *result.report.tables]}
    assert {stem for stem in stems if f"`{stem}" not in page} == set()


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_calculator_needs_nothing_but_its_folder(tmp_path):
    for folder in "calculators", "oddsweb":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    source = re.search(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.S)[1]
    (tmp_path / "calculators/coins").mkdir()
    (tmp_path / "calculators/coins/__init__.py").touch()
    (tmp_path / "calculators/coins/app.py").write_text(source)
    command = [*COMMAND, "coins", "--answer", "enough", "--show", "fraction"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "5/16\n"
