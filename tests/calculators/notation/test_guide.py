import pytest

from calculators.forms.query import read_query
from calculators.notation.guide import SECTIONS

ENTRIES = [entry for section in SECTIONS for entry in section.entries]


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.text)
def test_each_entry_does_what_the_guide_says(client, entry):
    assert any(entry.text in values for values in read_query(entry.query).values())
    reply = client.get(f"/{entry.calculator}.json?{entry.query}")
    if entry.refused:
        assert reply.json()["errors"][0]["code"] == entry.refused
    else:
        assert reply.status_code == 200, reply.content
