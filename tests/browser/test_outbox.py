"""Taps over a link that drops, delays and repeats. LOSSY_S=10 LOSSY_ROUNDS=6 for a long run."""

import os
from itertools import cycle
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.phones import DOUBLE_TAP_MS, button, caught_up, open_from_menu, say
from tests.lossy import FATES, LossyLink

LONGEST_S = float(os.environ.get("LOSSY_S", "0.8"))
ROUNDS = int(os.environ.get("LOSSY_ROUNDS", "1"))
PAD = {"type": "start", "game": "power2", "players": ["Ana", "Bo"]}
SEND = """async (command) => {
    const { send } = await panelModule("shell/outbox.js");
    return (await send(command)).ok;
}"""


@pytest.fixture
def link(daemon):
    with LossyLink(daemon) as link:
        yield link


def once(fate, path="/api/commands"):
    fates = [(fate, 0)]
    return lambda asked: fates.pop() if fates and asked.startswith(path) else (None, 0)


def every_kind_of_command(daemon):
    """Each with a figure that goes up by one each time that it counts."""

    def logged(kind):
        return lambda state: sum(event["type"] == kind for event in state["log"])

    def game_id(state):
        return state["game"]["id"]

    yield PAD, game_id
    yield {"type": "mark", "points": 12}, logged("scored")
    yield {"type": "undo"}, logged("undone")
    yield {"type": "pause"}, logged("paused")
    yield {"type": "resume"}, logged("resumed")
    yield {"type": "line_up", "bot": True}, lambda state: len(state["lineup"])
    yield {"type": "line_up", "name": "Sam"}, lambda state: len(state["lineup"])
    yield {"type": "end"}, logged("over")
    yield {"type": "rematch"}, game_id
    yield {**PAD, "game": "six-million", "options": {"counters": True}}, game_id
    yield {"type": "cards", "seat": 1, "change": 1}, logged("counted")
    daemon.must({**PAD, "game": "squad-seven", "options": {"minutes": 60}})
    yield {"type": "end"}, logged("ended")
    discarded = {"type": "discard", "game": daemon.state()["aside"][0]["id"]}
    yield discarded, lambda state: -state["aside_count"]


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_every_kind_of_command_counts_once_and_says_so(daemon, link, open_phone, seed):
    luck, fates = Random(seed), cycle(FATES[seed % 6 :] + FATES[: seed % 6])
    phone = open_phone(daemon, port=link.port)
    for command, figure in every_kind_of_command(daemon):
        plan = [(luck.choice(FATES), luck.uniform(0.2, LONGEST_S)) for _ in range(seed % 2)]
        plan.append((next(fates), luck.uniform(0.2, LONGEST_S)))
        link.fate = lambda path, plan=plan: plan.pop() if plan and "commands" in path else (None, 0)
        caught_up(phone, daemon)
        before = figure(daemon.state())
        assert phone.evaluate(SEND, command), command
        link.wait_for_strays()
        assert figure(daemon.state()) == before + 1, command


@pytest.mark.parametrize("fate", ["drop before", "drop after"])
def test_a_score_tapped_twice_in_a_drop_waits_in_sight_and_counts_once(
    daemon, link, open_phone, fate
):
    daemon.must(PAD)
    phone = open_phone(daemon, port=link.port)
    link.fate = lambda path: (fate, 0) if "commands" in path else (None, 0)
    link.go_down(600 if fate == "drop before" else 0)
    for _ in range(2):
        phone.get_by_role("button", name="12").first.click()
        expect(phone.locator(".sending")).to_have_text(say("en", "panel.outbox.waiting", count=1))
        phone.wait_for_timeout(DOUBLE_TAP_MS)
    link.fate = lambda path: (None, 0)
    link.go_down(0)
    expect(phone.get_by_role("alert")).to_have_text(say("en", "panel.outbox.counted"))
    assert daemon.state()["game"]["totals"] == [12, 0]


def test_a_tap_that_was_overtaken_in_a_drop_says_that_it_did_not_count(daemon, link, open_phone):
    daemon.must(PAD)
    phone = open_phone(daemon, "fr", port=link.port)
    link.fate = lambda path: ("drop before", 0)
    phone.get_by_role("button", name="12").first.click()
    expect(phone.locator(".sending")).to_be_visible()
    daemon.must({"type": "mark", "points": 3})
    phone.reload()
    expect(phone.locator(".sending")).to_be_visible()
    link.fate = lambda path: (None, 0)
    why = say("fr", "refused.stale")
    expect(phone.get_by_role("alert")).to_have_text(say("fr", "panel.outbox.not_counted", why=why))
    assert daemon.state()["game"]["totals"] == [3, 0]


def test_the_volume_and_a_virtual_button_end_as_the_table_has_them(daemon, link, open_phone):
    phone = open_phone(daemon, size="tablet", port=link.port)
    phone.keyboard.down("Space")
    expect(phone.locator(".virtual-led.lit").first).to_be_visible()
    daemon.wait_for(
        lambda state: state["log"][-1]["type"] == "started" and any(state["mock"]["ring"])
    )
    link.fate = lambda path: ("drop before", 0)
    phone.keyboard.up("Space")
    assert not daemon.wait_for(lambda state: state["game"]["value"] or state["menu"])["menu"]

    open_from_menu(phone, "panel.sound.title")
    phone.get_by_role("slider").fill("3")
    link.fate = lambda path: (None, 0)
    daemon.wait_for(lambda state: state["sound"]["volume"] == 3)
    daemon.must({"type": "sound", "volume": 6})
    expect(phone.get_by_role("slider")).to_have_value("6")


@pytest.mark.slow
def test_a_new_key_whose_answer_is_lost_still_keeps_its_caller_in(daemon, link, open_phone):
    host, guest = open_phone(daemon, port=link.port), open_phone(daemon)
    open_from_menu(host, "panel.invite.title")
    link.fate = once("drop after", "/api/key")
    button(host, "panel.invite.replace").click()
    button(host, "panel.confirm.key.yes").click()
    expect(host.get_by_role("alert")).to_have_text(say("en", "panel.invite.replaced"))
    button(guest, "panel.join.ask").click()
    button(host, "panel.close").click()
    expect(host.locator(".knock b")).to_have_text(
        guest.locator(".join-code:not(:text('…'))").inner_text()
    )
