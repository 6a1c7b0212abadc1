import pytest
from playwright.sync_api import expect

from tests.browser.phones import check_axe, say
from tests.daemon import Daemon

SMALL_BOX = "[buttons]\nseats = [5, 6]\n[lights]\nlamps = [12, 13]"


@pytest.fixture
def daemon(tmp_path):
    with Daemon(tmp_path, config=SMALL_BOX) as running:
        yield running


@pytest.mark.slow
def test_the_wiring_test_walks_through_the_box_and_names_crossed_wires(daemon, open_phone):
    phone = open_phone(daemon)
    tablet = open_phone(daemon, language="fr", size="tablet")
    step = phone.locator(".wiring-now h2")
    daemon.must({"type": "wiring_test", "on": True})
    expect(phone.locator(".wiring .ring-place.lit")).to_have_count(1)
    check_axe(phone, "wiring-lights")
    check_axe(tablet, "wiring-lights-tablet")
    # On a busy machine those checks may outlast the wait for the first button.
    if daemon.state()["wiring"]["step"] != "lights":
        daemon.must({"type": "wiring_test", "on": False})
        daemon.must({"type": "wiring_test", "on": True})

    def answer(asked, heard):
        daemon.wait_for(lambda s: (s["wiring"]["step"], s["wiring"]["at"]) == ("buttons", asked))
        daemon.tap(heard)

    expect(step).to_have_text("Big button")
    answer(0, 0)
    for asked, heard in ((1, 2), (2, 1)):
        answer(asked, heard)
        expect(phone.locator(".wiring-now")).to_contain_text(f"Heard instead: Seat {heard} button")
        answer(asked, heard)
    expect(step).to_have_text("2 buttons need attention")
    rows = phone.locator(".wiring-buttons li")
    expect(rows.nth(0)).to_contain_text("Works, with 0 ms of bounce")
    expect(rows.nth(1)).to_contain_text("Heard instead: Seat 2 button. Swap their wires")
    expect(tablet.locator(".wiring-now h2")).to_have_text(say("fr", "wiring.failed", count=2))
    check_axe(phone, "wiring-done")
    check_axe(tablet, "wiring-done-tablet")

    tablet.get_by_role("button", name=say("fr", "wiring.again")).click()
    expect(rows.nth(0)).not_to_contain_text("Works")
    phone.get_by_role("button", name=say("en", "wiring.leave")).click()
    expect(tablet.locator(".wiring")).to_have_count(0)
