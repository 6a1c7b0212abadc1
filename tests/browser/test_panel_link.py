"""Joining the table, losing it and finding it again."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from companion.table.match import LOG_LENGTH
from tests.browser.phones import (
    HOST,
    SET_HIDDEN,
    button,
    caught_up,
    check_axe,
    open_from_menu,
    rewrite_frames,
    say,
)
from tests.daemon import eventually

# As when Wi-Fi goes: nothing fails, but a socket that misses a frame never speaks again.
SILENCEABLE = """window.WebSocket = class extends WebSocket {
    constructor(address) {
        super(address);
        this.addEventListener("message", (event) => {
            this.isDead ||= window.isSilent;
            if (this.isDead) event.stopImmediatePropagation();
        });
    }
}"""

SPIN_BY_SOCKET = """(address) => new Promise((done) => {
    const socket = new WebSocket(address);
    socket.onopen = () => socket.send('{"n": 1, "command": {"type": "spin", "value": 3}}');
    socket.onmessage = () => done("heard");
    socket.onclose = ({ code }) => done(code);
})"""


def expect_link(phone, link):
    expect(phone.locator("body")).to_have_attribute("data-link", link)


def reload_without_main(phone):
    """The early socket, once it has spoken, and the request for main.js, which is kept waiting."""
    held = []
    phone.route("**/main.js", lambda route: held.append(route))
    with phone.expect_websocket() as opened:
        phone.reload(wait_until="commit")
    opened.value.wait_for_event("framereceived")
    expect(phone.locator("body[data-revision]")).to_have_count(0)
    return opened.value, held[0]


@pytest.mark.slow
def test_the_socket_opens_while_the_panel_is_still_arriving(daemon, open_phone):
    phone = open_phone(daemon)
    socket, main = reload_without_main(phone)
    main.continue_()
    expect_link(phone, "live")
    caught_up(phone, daemon)
    assert not socket.is_closed()


@pytest.mark.slow
def test_a_tab_that_is_hidden_while_it_loads_hangs_up(daemon, open_phone):
    phone = open_phone(daemon)
    socket, main = reload_without_main(phone)
    phone.evaluate(SET_HIDDEN, True)
    with socket.expect_event("close"):
        main.continue_()
    phone.evaluate(SET_HIDDEN, False)
    expect_link(phone, "live")


def test_a_phone_looks_stale_without_the_table_and_catches_up_after_a_restart(daemon, open_phone):
    daemon.must({"type": "start", "game": "dice"})
    phone = open_phone(daemon)
    phone.evaluate("window.sameVisit = true")
    daemon.kill()
    expect(phone.get_by_text(say("en", "panel.link.stale"))).to_be_visible()
    expect(phone.locator(".link")).to_have_css("backdrop-filter", "grayscale(1) brightness(0.6)")
    check_axe(phone, "stale-phone")

    daemon.restart()
    daemon.must({"type": "roll", "value": 5})
    expect(phone.locator(".ring-value")).to_have_text("5")
    expect(phone.locator(".link")).to_have_css("backdrop-filter", "none")
    expect(phone.locator("dialog")).to_have_count(0)
    assert phone.evaluate("window.sameVisit")


@pytest.mark.slow
def test_every_screen_says_that_the_link_is_down_and_no_control_moves(daemon, open_phone):
    daemon.must({"type": "start", "game": "scores", "players": ["Ana", "Bo"]})
    in_form, in_game = open_phone(daemon, "fr"), open_phone(daemon, "en", "tablet")
    joining = open_phone(daemon, joined=False)
    button(in_form, "panel.games").click()
    button(in_form, "meltdown.title", exact=False).click()
    name = in_form.get_by_label(say("fr", "panel.setup.name"))
    name.fill("Zoé")
    place = name.bounding_box()
    button(in_game, "scores.ui.enter").click()
    warnings = {
        "form": in_form.locator("dialog").get_by_text(say("fr", "panel.link.stale")),
        "game": in_game.locator("dialog").get_by_text(say("en", "panel.link.stale")),
        "join": joining.get_by_text(say("en", "panel.link.stale")),
    }

    daemon.kill()
    for where, warning in warnings.items():
        expect(warning).to_be_in_viewport(ratio=1)
        check_axe(warning.page, f"stale-{where}")
    assert name.bounding_box() == place
    said, close = warnings["form"].bounding_box(), button(in_form, "panel.close").bounding_box()
    assert said["x"] + said["width"] <= close["x"]
    button(in_game, "panel.close").click()
    expect(in_game.get_by_text(say("en", "panel.link.stale"))).to_be_visible()

    daemon.restart()
    for warning in warnings.values():
        expect(warning.page.locator(".link p")).to_have_count(0)
    expect(name).to_have_value("Zoé")


@pytest.mark.slow
def test_sheets_that_were_lost_on_the_way_come_with_a_reload(daemon, open_phone):
    phone = open_phone(daemon)
    phone.evaluate("localStorage.setItem('companion.reloaded_at', Date.now() + 50_000)")
    phone.route("**/pages/menu.js", lambda route: route.abort(), times=1)
    with phone.expect_event("requestfailed", lambda request: "menu.js" in request.url):
        phone.reload()
    with phone.expect_event("load"):
        button(phone, "panel.menu").click()
    open_from_menu(phone, "owner.title")
    expect(phone.get_by_role("heading", name=say("en", "owner.title"))).to_be_visible()


@pytest.mark.slow
def test_a_socket_that_falls_silent_is_noticed_and_replaced(daemon, open_phone):
    daemon.must({"type": "start", "game": "dice"})
    phone = open_phone(daemon)
    phone.add_init_script(SILENCEABLE)
    phone.reload()
    expect_link(phone, "live")
    phone.evaluate("window.isSilent = true")
    expect_link(phone, "stale")
    daemon.must({"type": "roll", "value": 2})
    phone.evaluate("window.isSilent = false")
    expect(phone.locator(".ring-value")).to_have_text("2")
    expect_link(phone, "live")


@pytest.mark.slow
def test_a_hidden_tab_hangs_up_and_catches_up_on_waking(daemon, open_phone):
    daemon.must({"type": "start", "game": "dice"})
    phone = open_phone(daemon)
    with phone.expect_websocket() as opened:
        phone.reload()
    expect_link(phone, "live")
    with opened.value.expect_event("close"):
        phone.evaluate(SET_HIDDEN, True)
    daemon.must({"type": "roll", "value": 4})
    expect_link(phone, "stale")
    expect(phone.locator(".ring-value")).to_have_text("")
    phone.evaluate(SET_HIDDEN, False)
    expect(phone.locator(".ring-value")).to_have_text("4")


def test_a_phone_is_let_in_by_following_the_join_page(daemon, open_phone):
    host = open_phone(daemon, "en", "tablet")
    guest = open_phone(daemon, "fr", joined=False)
    expect(guest.locator("h1")).to_have_text(say("fr", "panel.join.title"))
    expect(host.locator(".knock")).to_be_visible()
    check_axe(guest, "join-phone")

    daemon.press(0)
    daemon.press(1)
    daemon.wait_for(lambda state: state["menu"])
    daemon.press(0, False)
    daemon.press(1, False)
    for place in range(2, 8):
        daemon.tap(2 + place % 3)
        expect(host.locator(".table-menu .medal")).to_have_text(str(place))
    digits = guest.locator(".join-code").inner_text()
    expect(host.locator(".table-menu-text")).to_have_text(
        say("en", "table_menu.let_in", digits=digits)
    )
    check_axe(host, "table-menu-tablet")
    expect(guest.locator(".join")).to_be_visible()
    daemon.tap(0)
    expect(guest.locator("h1")).to_have_text(say("fr", "six-million.title"))


@pytest.mark.slow
def test_replacing_the_key_signs_out_every_other_phone(daemon, open_phone):
    host, guest = open_phone(daemon, "fr"), open_phone(daemon, "en", "tablet")
    open_from_menu(host, "panel.invite.title")
    old_code = host.locator("dialog .qr").get_attribute("src")
    button(host, "panel.invite.replace").click()
    button(host, "panel.confirm.key.yes").click()
    expect(host.get_by_role("alert")).to_have_text(say("fr", "panel.invite.replaced"))
    expect(host.locator("dialog .qr")).not_to_have_attribute("src", old_code)
    expect(guest.locator("h1")).to_have_text(say("en", "panel.join.title"))
    check_axe(guest, "join-tablet")

    assert daemon.send({"type": "start", "game": "dice"})[0] == 401
    daemon.key = (daemon.data / "key").read_text().strip()
    daemon.must({"type": "start", "game": "dice"})
    expect(host.locator("h1")).to_have_text(say("fr", "dice.title"))


@pytest.mark.slow
def test_another_origins_page_cannot_use_the_socket(daemon, open_phone, tmp_path):
    """It is on another port of the same host, so the browser does send the table's cookies."""
    phone = open_phone(daemon)
    address = f"ws://{HOST}:{daemon.port}/api/socket?screen=phone"
    for name in ("index.html", "favicon.ico"):
        (tmp_path / name).touch()
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as elsewhere:
        threading.Thread(target=elsewhere.serve_forever, args=[0.05], daemon=True).start()
        other = phone.context.new_page()
        other.goto(f"http://{HOST}:{elsewhere.server_port}/")
        elsewhere.shutdown()
    assert other.evaluate(SPIN_BY_SOCKET, address) == 4403
    assert daemon.state()["game"]["recent"] == []
    assert phone.evaluate(SPIN_BY_SOCKET, address) == "heard"
    assert daemon.wait_for(lambda state: state["game"]["recent"])["game"]["recent"] == [3]


def test_a_patched_state_is_the_tables_own_and_a_second_visit_fetches_no_file(daemon, open_phone):
    for _ in range(LOG_LENGTH):
        daemon.must({"type": "spin", "value": 6})
    phone = open_phone(daemon)
    for value in (1, 2, 3):
        daemon.must({"type": "spin", "value": value})
    caught_up(phone, daemon)
    shown = 'async () => (await panelModule("shell/app.js")).app.state'
    eventually(lambda: phone.evaluate(shown) == daemon.state())

    phone.reload()
    caught_up(phone, daemon)
    fetched = phone.evaluate("""performance.getEntriesByType("resource")
        .filter((file) => file.transferSize).map((file) => file.name)""")
    assert [name for name in fetched if name.endswith((".js", ".css", ".json"))] == []


@pytest.mark.slow
def test_an_open_panel_reloads_itself_when_the_table_has_been_upgraded(daemon, open_phone):
    phone = open_phone(daemon)
    upgrades = []
    rewrite_frames(
        phone, lambda frame: frame | upgrades.pop() if upgrades and "edition" in frame else frame
    )
    with phone.expect_event("load"):
        upgrades.append({"edition": "another"})
        phone.evaluate(SET_HIDDEN, False)
    expect_link(phone, "live")
