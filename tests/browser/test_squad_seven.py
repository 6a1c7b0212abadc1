import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    DOUBLE_TAP_MS,
    caught_up,
    check_axe,
    hand_to,
    say,
    sent_by,
    skip_ceremony,
)
from tests.browser.sight import LONG_NAMES, check_in_sight, hold_clock, run_until_shown
from tests.daemon import Daemon, eventually

PLAYERS = ["Ana", "Bo", "Cy"]
ENDLESS_DAY = [[0, "day"], [3000, "end"]]
# With this seed the first game flips two day treasures, a day camp, spiders and a zombie.
STACKED_DECK = 19439

# Delays every request, message and answer, and notes what each on the socket really took.
SLOW_NETWORK = """(delayMs) => {
    const lag = () => delayMs && new Promise((done) => setTimeout(done, delayMs));
    const fetchNow = window.fetch;
    window.fetch = async (path, options) => {
        await lag();
        const response = await fetchNow(path, options);
        await lag();
        return response;
    };
    window.trips = [];
    window.WebSocket = class extends WebSocket {
        calls = new Map();
        async send(text) {
            const { n, ping, command } = JSON.parse(text);
            const askedAt = performance.now();
            const slapped = command && window.slapped; // a late retry belongs to its own race
            await lag();
            this.calls.set(n, { ping, slapped, askedAt, sentAt: Date.now() });
            super.send(text);
        }
        set onmessage(read) {
            super.onmessage = read && (async (event) => {
                const answeredAt = Date.now();
                await lag();
                for (const { n } of JSON.parse(event.data).answers ?? []) {
                    const { ping, slapped, askedAt, sentAt } = this.calls.get(n);
                    if (ping) trips.push({ askedAt, ms: performance.now() - askedAt });
                    slapped?.({ sentAt, answeredAt });
                }
                read(event);
            });
        }
    };
}"""
# A clock estimate is wrong by at most half of what its trip took beyond the two equal delays.
PLAN_SLAP = """({ at, delayMs }) => {
    window.race = new Promise((done) => setTimeout(() => {
        while (Date.now() < at);
        const pressedAt = Date.now();
        const recent = trips.filter((trip) => performance.now() - trip.askedAt < 25000);
        const doubtMs = Math.min(...recent.map((trip) => trip.ms)) / 2 - delayMs;
        window.slapped = (times) => done({ pressedAt, doubtMs, ...times });
        document.querySelector(".pad.own").dispatchEvent(new PointerEvent("pointerdown"));
    }, at - Date.now() - 15));
}"""
# For what will not wait for a round trip to the test.
PRESS_WHEN = """([sign, pad]) => document.querySelector(sign) &&
    document.querySelector(pad).dispatchEvent(new PointerEvent("pointerdown"))"""
ROB = ".rob[data-seat='1'][aria-disabled='false']"
ON_TARGET = """() => {
    const light = document.querySelectorAll(".jungle .ring-place.lit");
    const pad = document.querySelector(".task-ring");
    const white = light.length === 1 && /^#ff/.test(light[0].style.getPropertyValue("--led"));
    if (white && pad) pad.dispatchEvent(new PointerEvent("pointerdown"));
    return !document.querySelector("[data-card='zombie']") || !document.querySelector(".sight");
}"""


def start(daemon, mode="box", players=PLAYERS, **options):
    command = {"type": "start", "game": "squad-seven", "mode": mode, "players": players}
    daemon.must({**command, "options": options})


def words(language, key, **fields):
    return say(language, f"squad-seven.{key}", PLAYERS, **fields)


def pad(phone, seat):
    return phone.locator(f".seat-pad[data-seat='{seat}']")


def unlocked(daemon):
    return daemon.wait_for(lambda state: {"type": "slap", "seat": 1} in state["actions"])


def last_event(daemon, kind):
    return [event for event in daemon.state()["log"] if event["type"] == kind][-1]


@pytest.mark.parametrize(
    ("language", "size"), [("en", "phone"), pytest.param("fr", "tablet", marks=pytest.mark.slow)]
)
def test_a_mission_with_the_box_is_played_to_its_shoot_off(daemon, open_phone, language, size):
    def click(key, within=None):
        caught_up(phone, daemon)
        phone.wait_for_timeout(DOUBLE_TAP_MS)
        (within or phone).get_by_role("button", name=words(language, key), exact=True).click()

    start(daemon, recording=[[0, "night"], [3000, "end"]])
    phone = open_phone(daemon, language, size)
    expect(phone.locator(".hub-word")).to_have_text(words(language, "heard.night"))
    assert phone.locator(".jungle .ring").bounding_box()["height"] > 150

    daemon.tap(2)
    expect(phone.locator(".verdict-name")).to_have_text("Bo")
    unlocked(daemon)
    pad(phone, 1).tap()
    expect(phone.locator(".verdict-name")).to_have_text("Ana")
    unlocked(daemon)
    pad(phone, 3).press("Enter")
    expect(phone.locator(".verdict-name")).to_have_text("Cy")
    expect(phone.locator(".verdict .phase-tag")).to_have_text(words(language, "heard.night"))
    expect(phone.locator(".recent .chip-name")).to_have_text(["Ana", "Bo"])
    expect(phone.locator(".margin")).to_have_text(words(language, "ui.alone"))
    check_in_sight(phone, ".seat-pad")
    check_axe(phone, f"squad-seven-box-{size}")

    unlocked(daemon)
    daemon.must({"type": "end"})
    for seat, count in enumerate([9, 9, 20], start=1):
        field = phone.get_by_role("spinbutton", name=words(language, "ui.treasures_of", seat=seat))
        field.fill(str(count))
    phone.get_by_role("spinbutton", name=words(language, "ui.alive_of", seat=3)).fill("1")
    phone.keyboard.press("Tab")
    for counted in range(3):
        expect(phone.locator(".carried")).to_have_count(counted)
        click("ui.done", phone.locator(".tallies li").nth(counted))
    expect(phone.locator(".carried").last).to_have_text(words(language, "ui.carries", count=3))
    check_in_sight(phone, ".tallies li, .dock button")
    check_axe(phone, f"squad-seven-count-{size}")
    click("ui.rank")

    expect(phone.locator(".shoot-off .chip-name")).to_have_text(["Ana", "Bo"])
    check_axe(phone, f"squad-seven-shoot-off-{size}")
    click("ui.missed", phone.get_by_role("group", name="Ana"))
    expect(phone.locator(".fell")).to_have_count(1)
    click("ui.hit", phone.get_by_role("group", name="Bo"))
    skip_ceremony(phone)
    expect(phone.locator(".placings .winner .chip-name")).to_have_text("Bo")
    expect(phone.locator(".result-score b")).to_have_text(["9", "9", "3"])
    expect(phone.locator(".ceremony-note")).to_have_text(
        words(language, "ui.won_by.shoot_off", seat=2)
    )

    while daemon.state()["game"]["stage"] != "count":
        daemon.must({"type": "undo"})
    tallies = [{"alive": 1, "treasures": held} for held in (5, 4, 3)]
    daemon.must({"type": "score", "players": tallies})
    skip_ceremony(phone)
    expect(phone.locator(".ceremony-note")).to_have_text(
        words(language, "ui.won_by.treasures", seat=1)
    )


@pytest.mark.slow
def test_each_counts_on_their_own_phone_and_the_count_outlives_a_reload(daemon, open_phone):
    def press(phone, key):
        phone.get_by_role("button", name=words("en", key), exact=True).click()

    ana, bo = (open_phone(daemon, person=name) for name in PLAYERS[:2])
    start(daemon, players=PLAYERS[:2])
    daemon.must({"type": "end"})
    for phone, held in [(ana, 4), (bo, 9)]:
        expect(phone.get_by_role("spinbutton")).to_have_count(2)
        expect(phone.locator(".final-count .big-button")).to_be_disabled()
        phone.get_by_role("spinbutton").last.fill(str(held))
        press(phone, "ui.done")
    expect(ana.locator(".carried")).to_have_count(2)
    ana.reload()
    expect(ana.locator(".figure b")).to_have_text(["7", "9"])
    press(ana, "ui.rank")
    skip_ceremony(bo)
    expect(bo.locator(".placings .winner .chip-name")).to_have_text("Bo")


@pytest.mark.slow
def test_six_fit_on_a_small_phone_where_only_the_pad_and_the_card_slap(tmp_path, open_phone):
    with Daemon(tmp_path, seed=STACKED_DECK) as daemon:
        phone = open_phone(daemon, "fr", person="Bo")
        start(daemon, "boxless", LONG_NAMES, card_ms=6000, recording=ENDLESS_DAY)
        for width, height in [(740, 340), (360, 560)]:
            phone.set_viewport_size({"width": width, "height": height})
            check_in_sight(phone, ".seat-pad, .hand")
        assert phone.locator(".pads button").count() == 0
        sent = sent_by(phone, "command")
        phone.wait_for_function(PRESS_WHEN, arg=[".own[aria-disabled='false']", ".flip"])
        slaps = eventually(lambda: [command for command in sent() if command["type"] == "slap"])
        assert slaps[0]["seat"] == 2


def test_the_tv_tells_the_table_when_it_has_drawn_a_card(daemon, open_phone):
    screen = open_phone(daemon, size="laptop", path="/tv")
    start(daemon, "boxless", slaps="mixed", card_ms=6000, recording=ENDLESS_DAY)
    daemon.wait_for(lambda state: all(move["type"] != "shown" for move in state["actions"]))
    expect(screen.locator(".playing-card")).to_be_visible()
    assert screen.locator(".view button").count() == 0


@pytest.mark.slow
def test_the_demonstration_names_what_is_heard_and_ears_only_then_hides_it(daemon, open_phone):
    start(daemon, recording=[[3000, "day"], [3001, "end"]])
    phone = open_phone(daemon, "fr")
    phone.get_by_role("button", name=words("fr", "ui.demonstrate")).click()
    expect(phone.locator(".briefing p")).to_have_text(re.compile("^Voici (le jour|la nuit)"))
    check_axe(phone, "squad-seven-demonstration")

    start(daemon, ears_only=True, recording=ENDLESS_DAY)
    expect(phone.locator(".hub-word")).to_have_text(words("fr", "ui.listen"))
    assert not re.search(r"jour|\bday\b", phone.locator("#app").inner_html(), re.IGNORECASE)
    assert not any(daemon.state()["mock"]["ring"])


@pytest.mark.slow
def test_a_phone_80_ms_slower_that_pressed_30_ms_earlier_wins(daemon, open_phone):
    start(daemon, players=PLAYERS[:2], slaps="phones", recording=ENDLESS_DAY)
    delays_ms = {"Ana": 0, "Bo": 80}
    phones = {}
    for name, delay_ms in delays_ms.items():
        phone = phones[name] = open_phone(daemon, person="")
        phone.add_init_script(f"({SLOW_NETWORK})({delay_ms})")
        phone.context.clear_cookies(name="screen_token")  # a new phone, with no quick trips
        phone.reload()
        phone.locator("body[data-revision]").wait_for()
        hand_to(phone, name)

    def lag_is_known(state):
        return any(p["seat"] == 2 and p["uncertainty_ms"] >= 80 for p in state["phones"])

    daemon.wait_for(lag_is_known)
    expect(pad(phones["Ana"], 2)).not_to_contain_text("±")

    # A busy machine may miss the set-up. Only a race that had it is judged, and it is judged once.
    for _ in range(60):
        unlocked(daemon)
        at_ms = time.time() * 1000 + 400
        phones["Bo"].evaluate(PLAN_SLAP, {"at": at_ms, "delayMs": 80})
        phones["Ana"].evaluate(PLAN_SLAP, {"at": at_ms + 30, "delayMs": 0})
        quick, slow = (phone.evaluate("race") for phone in phones.values())
        daemon.wait_for(lambda state: state["log"][-1]["type"] == "slap")
        if (
            25 <= quick["pressedAt"] - slow["pressedAt"] <= 35
            and quick["answeredAt"] < slow["sentAt"]
            and slow["answeredAt"] - slow["pressedAt"] < 150
            and quick["doubtMs"] + slow["doubtMs"] < 20
        ):
            break
    else:
        pytest.fail("the machine was too busy to set the race up")
    verdict = last_event(daemon, "slap")
    assert verdict["seat"] == 2
    assert 0 < verdict["margin_ms"] < 60
    for phone in phones.values():
        expect(phone.locator(".verdict-name")).to_have_text("Bo")
    expect(phones["Bo"].locator(".margin")).to_have_text("ahead of Ana")
    check_axe(phones["Bo"], "squad-seven-own-pad")


@pytest.mark.parametrize(
    ("language", "size"), [("fr", "phone"), pytest.param("en", "tablet", marks=pytest.mark.slow)]
)
def test_a_mission_without_the_box_is_played_on_the_screen(tmp_path, open_phone, language, size):
    def showing(card):
        expect(screen.locator(".card-name")).to_have_text(words(language, f"card.{card}"))

    def slap(number, seat):
        drawn = {"type": "shown", "number": number}
        daemon.wait_for(
            lambda s: s["game"]["flip"]["number"] == number and drawn not in s["actions"]
        )
        pad(screen, seat).dispatch_event("pointerdown")

    with Daemon(tmp_path, seed=STACKED_DECK) as daemon:
        screen = open_phone(daemon, language, size)
        options = {"card_ms": 6000, "camp_treasures": 1, "light_step_ms": 600}
        start(daemon, "boxless", recording=[[3, "day"], [3000, "end"]], **options)

        for seat in (1, 2):
            showing("treasure_day")
            slap(seat, seat)
            expect(pad(screen, seat).locator(".haul")).to_have_text("1")
        slap(3, 3)
        sent = sent_by(screen, "command")
        screen.wait_for_function(PRESS_WHEN, arg=[ROB, ROB])
        eventually(lambda: any(command["type"] == "steal" for command in sent()))
        expect(pad(screen, 3).locator(".haul")).to_have_text("1")
        hauls = [squad["treasures"] for squad in daemon.state()["game"]["squads"]]

        showing("spiders")
        assert screen.locator(".playing-card").bounding_box()["height"] > 100
        for left in range(5, 0, -1):
            expect(screen.locator(".jungle .ring-value")).to_have_text(str(left))
            if left == 5:
                check_axe(screen, f"squad-seven-spiders-{size}")
            screen.locator(".seat-pad.lit" if left % 2 else ".task-ring").tap()

        showing("zombie")
        screen.locator(".sight").wait_for()
        screen.wait_for_function(ON_TARGET, polling=50)
        assert last_event(daemon, "survived")["seat"] == 2

        daemon.must({"type": "end"})
        expect(screen.locator(".round")).to_be_visible()
        tied = [seat for seat, held in enumerate(hauls, start=1) if held]
        expect(screen.locator(".seat-pad .chip-name")).to_have_text([PLAYERS[s - 1] for s in tied])
        daemon.must({"type": "end"})
        skip_ceremony(screen)
        expect(screen.locator(".ceremony .winner")).to_have_count(2)
        check_axe(screen, f"squad-seven-results-{size}")


@pytest.mark.slow
def test_the_tv_lights_the_name_of_the_player_who_slapped(daemon, open_phone):
    start(daemon, recording=ENDLESS_DAY)
    tv = open_phone(daemon, size="laptop", path="/tv")
    hold_clock(tv)
    daemon.must({"type": "slap", "seat": 2})
    run_until_shown(tv, ".tv-latest.seat-2")
    expect(tv.locator("[data-lit]")).to_have_text([PLAYERS[1]])
    expect(tv.locator(".seat-pad .chip[data-lit]")).to_be_visible()


@pytest.mark.slow
def test_with_no_buttons_the_tv_lights_only_the_player_who_has_the_spiders(tmp_path, open_phone):
    with Daemon(tmp_path, seed=STACKED_DECK, config="[buttons]\nseats = []") as daemon:
        tv = open_phone(daemon, size="laptop", path="/tv")
        start(daemon, "boxless", card_ms=1500, recording=ENDLESS_DAY)
        daemon.wait_for(lambda state: state["game"]["task"])
        landed_on = set()
        for left in range(5, 0, -1):
            expect(tv.locator(".jungle .ring-value")).to_have_text(str(left))
            game = daemon.state()["game"]
            expect(tv.locator(".seat-pad.lit")).to_have_attribute("data-seat", str(game["actor"]))
            landed_on.add(game["task"]["button"])
            daemon.must({"type": "press", "button": game["task"]["button"]})
        assert len(landed_on) > 1
