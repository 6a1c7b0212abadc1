"""A table with no buttons, as `companion play` starts it."""

from playwright.sync_api import expect

from tests.browser.phones import PATIENCE_MS, button, check_axe, say
from tests.daemon import Daemon


def test_the_laptop_opens_on_a_lobby_and_names_no_wired_button(browser, tmp_path):
    with (
        Daemon(tmp_path, "--no-browser", command="play", mock=False) as daemon,
        browser.new_context(locale="en-GB", reduced_motion="reduce") as context,
    ):
        context.set_default_timeout(PATIENCE_MS)
        laptop = context.new_page()
        laptop.goto(f"{daemon.url}/?key={daemon.key}")
        sheet = laptop.locator("dialog[open]")
        offline = say("en", "panel.invite.offline")  # tests keep to loopback
        expect(sheet.locator(".invite > :visible")).to_have_text([offline])
        tv = context.new_page()
        tv.goto(f"{daemon.url}/tv")
        expect(tv.locator(".invite > :visible")).to_have_text([offline])
        on_a_network = {"address": "http://192.0.2.7:8080/", "named_address": None, "hotspot": None}
        laptop.route("**/api/invite", lambda route: route.fulfill(json=on_a_network))
        laptop.reload()
        expect(sheet.locator(".address")).to_have_text(on_a_network["address"])
        expect(sheet.locator(".qr")).to_be_visible()
        expect(laptop.locator(".who-card")).to_have_count(0)
        check_axe(laptop, "lobby")

        sheet.locator(".game-card", has_text="Squad Seven").click()
        expect(sheet).to_contain_text(say("en", "squad-seven.option.minutes"))
        expect(sheet).not_to_contain_text(say("en", "squad-seven.option.slaps"))
        button(laptop, "panel.back").click()

        daemon.must({"type": "start", "game": "six-million", "players": ["Ana", "Bo"]})
        expect(sheet).to_have_count(0)
        expect(tv.locator(".tv-corner .no-network")).to_be_attached()
        expect(tv.locator(".tv-corner .qr")).to_be_hidden()
        button(laptop, "panel.rules").click()
        expect(sheet).to_contain_text("Bionic battle")
        expect(sheet).not_to_contain_text("own button")
        expect(laptop.locator(".six-hint")).to_have_count(0)
        button(laptop, "panel.close").click()

        daemon.must({"type": "start", "game": "wheel", "players": ["Ana", "Bo"]})
        expect(laptop.locator(".wheel")).to_be_visible()
        button(laptop, "panel.rules").click()
        expect(sheet.locator(".rules > *")).to_have_text(say("en", "wheel.rules.box").splitlines())
