import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("path", ["/seafall/", "/pools/", "/race/?need=30&roll=d6", "/points/"])
def test_the_figure_is_on_a_phones_first_screen(phone, path):
    phone.goto(path)
    expect(phone.locator("#headline")).to_be_in_viewport(ratio=1)


def test_one_tap_asks_whether_i_was_cursed(phone):
    phone.goto("/seafall/")
    phone.get_by_role("button", name="Increase Was I cursed?").click()
    expect(phone.locator("#headline")).to_have_text("1.2% to roll 0 successes or fewer on 4 dice")


def test_an_improvement_can_be_taken(desktop):
    desktop.goto("/pools/?dice=3&table=improvements")
    desktop.get_by_role("link", name="Target one easier").click()
    expect(desktop.locator("#headline")).to_contain_text("87.5%")
    expect(desktop.locator("[name=target]")).to_have_value("4")


def test_each_player_of_an_unfinished_game_has_a_stepper(phone):
    phone.goto("/points/?need=4,2")
    phone.get_by_role("button", name="Increase what player 2 needs").click()
    expect(phone).to_have_url(re.compile(r"need=4&need=3$"))
