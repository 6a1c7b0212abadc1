import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    DOUBLE_TAP_MS,
    button,
    caught_up,
    check_axe,
    rewrite_frames,
    say,
    skip_ceremony,
)
from tests.browser.sight import LONG_NAMES, check_in_sight, hold_clock, run_until_shown

PLAYERS = ["Ana", "Bo"]
AIRFIELDS_IN_SIGHT = """() => [...document.querySelectorAll(".hex.airfield")].filter((hex) => {
    const { x, y, width, height } = hex.getBoundingClientRect();
    return hex.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).length"""
RECORD_TRIPS = """() => {
    const { animate } = Element.prototype;
    window.trips = [];
    Element.prototype.animate = function (frames, timing) {
        if (this.matches(".vehicle")) trips.push(frames.transform.length);
        return animate.call(this, frames, timing);
    };
}"""


def start(daemon, mode, players=PLAYERS, **more):
    daemon.must({"type": "start", "game": "meltdown", "mode": mode, "players": players, **more})


def roll(daemon, *values):
    for value in values:
        daemon.must({"type": "roll", "value": value})


class Player:
    """Taps things by their messages, and waits for the table to answer."""

    def __init__(self, daemon, phone, language):
        self.daemon, self.phone, self.language = daemon, phone, language

    def words(self, key, **fields):
        return say(self.language, f"meltdown.{key}", PLAYERS, **fields)

    def button(self, key, **fields):
        return self.phone.get_by_role("button", name=self.words(key, **fields), exact=True)

    def key(self, number):
        return self.phone.get_by_role("dialog").get_by_role("button", name=str(number), exact=True)

    def hex(self, number):
        caught_up(self.phone, self.daemon)
        return self.phone.locator(f'[data-hex="{number}"]')

    def does(self, gesture):
        caught_up(self.phone, self.daemon)
        revision = self.daemon.state()["revision"]
        gesture()
        self.daemon.wait_for(lambda state: state["revision"] > revision)
        caught_up(self.phone, self.daemon)
        return self.daemon.state()["game"]


@pytest.mark.parametrize(
    ("language", "size"), [("fr", "phone"), pytest.param("en", "laptop", marks=pytest.mark.slow)]
)
def test_a_box_game_is_played_to_its_ranking(daemon, open_phone, language, size):
    start(daemon, "box")
    phone = open_phone(daemon, language, size)
    ana = Player(daemon, phone, language)
    roll(daemon, 2, 5, 8)

    ana.button("panel.reactor_tokens", reactor=2, tokens=1).click()
    ana.does(ana.key(4).click)
    expect(phone.locator(".risk dd")).to_contain_text({"en": "1 in 8", "fr": "1 sur 8"}[language])
    ana.does(ana.button("press.sickness").click)
    expect(phone.locator(".doses tbody td:nth-child(2)")).to_contain_text(["4", "3", "2", "1"])
    check_in_sight(phone, ".doses td, .risk, .big-button")
    check_axe(phone, f"meltdown-doses-{size}")

    ana.button("panel.calculator").click()
    for reactor, hexes in ((2, "4"), (5, "1")):
        group = phone.get_by_role("group", name=ana.words("panel.distance_to", reactor=reactor))
        group.get_by_role("button", name=hexes, exact=True).click()
    verdict = phone.locator(".verdict")
    expect(verdict).to_contain_text(ana.words("panel.verdict", sv=2, health="very_ill"))
    ana.button("health.ill").click()
    expect(verdict).to_contain_text(ana.words("panel.verdict", sv=2, health="dead"))
    expect(verdict).to_contain_text(ana.words("panel.driver_lives"))
    check_axe(phone, f"meltdown-calculator-{size}")
    phone.keyboard.press("Escape")

    roll(daemon, 2)
    for seat, number in ((1, 7), (2, 7), (1, 3), (2, 6)):  # the saved, then the healthy of the tied
        ana.button("panel.count_for", seat=seat).click()
        ana.does(ana.key(number).click)
    phone.reload()
    expect(phone.locator(".figure b")).to_have_text(["7", "3", "7", "6"])
    check_axe(phone, f"meltdown-count-{size}")
    assert ana.does(ana.button("panel.rank_them").click)["winners"] == [2]
    skip_ceremony(phone)
    expect(phone.locator(".placings .winner")).to_contain_text("Bo")
    check_axe(phone, f"meltdown-ranking-{size}")

    daemon.must({"type": "undo"})
    expect(phone.locator(".figure b")).to_have_text(["7", "3", "7", "6"])
    ana.button("panel.skip_count").click()
    assert ana.does(button(ana.phone, "warning.skip_count.yes").click)["winners"] == []
    expect(phone.locator(".tallies")).to_have_count(0)
    expect(phone.locator(".melted-sign")).to_be_visible()


def own_vehicle(game, kind):
    return next(one for one in game["map"]["vehicles"] if (one["seat"], one["kind"]) == (1, kind))


@pytest.mark.parametrize(
    ("language", "size"), [("en", "phone"), pytest.param("fr", "tablet", marks=pytest.mark.slow)]
)
def test_a_boxless_game_is_played_on_the_map_to_its_end(daemon, open_phone, language, size):
    start(daemon, "boxless", ["Ana"], options={"map": 1})
    phone = open_phone(daemon, language, size)
    ana = Player(daemon, phone, language)

    # Two taps make a move, and the people in the starting town board by themselves.
    roll(daemon, 1)
    route = max(daemon.state()["game"]["trips"]["routes"], key=lambda route: len(route["path"]))
    ana.hex(route["hex"]).click()
    expect(phone.locator(".cab")).to_contain_text(
        ana.words("map.picks_up", count=len(route["pick_ups"]))
    )
    expect(ana.button("map.carry_on")).to_have_count(0)  # this trip takes all its range
    check_axe(phone, f"meltdown-route-{size}")
    bus = own_vehicle(ana.does(ana.button("map.go").click), "bus")
    assert (bus["hex"], sum(bus["people"])) == (route["hex"], len(route["pick_ups"]))

    # One passenger by hand, and the other left behind.
    roll(daemon, 1)
    ana.does(ana.button("map.load", health="healthy").click)
    ana.button("map.stay").click()
    phone.get_by_role("switch", name=ana.words("map.pick_up")).click()
    assert own_vehicle(ana.does(ana.button("map.park").click), "car")["people"] == [1, 0, 0]

    roll(daemon, 8)
    game = daemon.state()["game"]
    landing = next(one for one in game["trips"]["routes"] if one["hex"] in game["map"]["airfields"])
    ana.hex(landing["hex"]).click()
    ana.button("map.fly_out").click()
    expect(phone.locator(".cab")).to_contain_text(ana.words("map.farewell", kind="helicopter"))
    assert ana.does(ana.button("map.fly_out_for_good").click)["evacuees"][0]["drivers"] == 1
    daemon.must({"type": "undo"})
    expect(phone.locator(".news li").first).to_have_text(ana.words("event.no_repair"))
    daemon.must({"type": "trip", "path": landing["path"], "then": "fly_out"})

    while not (game := daemon.state()["game"])["over"]:
        repairing = game["step"] == "repair"
        daemon.must(
            {"type": "park"} if game["move"] else {"type": "roll", "value": 8 if repairing else 1}
        )
    skip_ceremony(phone)
    expect(phone.locator(".placings .winner .result-score b").last).to_have_text(
        str(1 + landing["rescued"])
    )
    check_axe(phone, f"meltdown-map-ranking-{size}")


@pytest.mark.slow
def test_a_phone_closes_in_on_each_vehicle_and_remembers_being_told_not_to(daemon, open_phone):
    start(daemon, "boxless", LONG_NAMES[:5], options={"map": 1})
    phone = open_phone(daemon, "fr")
    ana = Player(daemon, phone, "fr")
    whole_px = ana.hex(0).bounding_box()["width"]

    roll(daemon, 3)
    expect(phone.locator(".headline")).to_have_text(ana.words("event.erupted", reactor=3, tokens=1))
    for _ in range(3):
        assert ana.hex(0).bounding_box()["width"] >= 44
        check_in_sight(phone, ".hex.reach, .doors button, .dock button, .goal")
        assert phone.evaluate(AIRFIELDS_IN_SIGHT) + phone.locator(".signpost:visible").count() == 2
        daemon.must({"type": "park"})

    caught_up(phone, daemon)
    ana.button("map.zoom_out").click()
    daemon.must({"type": "park"})
    assert ana.hex(0).bounding_box()["width"] <= whole_px
    check_in_sight(phone, ".hex")


@pytest.mark.slow
def test_a_screen_reader_counts_the_columns_from_one(daemon, open_phone):
    start(daemon, "boxless", list("ABCD"), options={"map": 1})
    hexes = open_phone(daemon).locator(".hex")
    labels = hexes.evaluate_all("(hexes) => hexes.map((hex) => hex.ariaLabel)")
    assert min(int(label.rpartition("column ")[2]) for label in labels) == 1


@pytest.mark.slow
def test_the_map_is_played_by_keyboard_with_a_stop_on_the_way(daemon, open_phone):
    start(daemon, "boxless", options={"map": 1, "draw_first": False})
    roll(daemon, 8)
    phone = open_phone(daemon, language="fr", size="tablet")
    ana = Player(daemon, phone, "fr")
    home, rival, below = 1, 0, 3  # on this map the two buses start side by side in the top row

    phone.locator('.hex[tabindex="0"]').focus()
    expect(ana.hex(home)).to_be_focused()
    phone.keyboard.press("ArrowLeft")
    phone.keyboard.press("Enter")
    expect(ana.hex(rival)).to_have_attribute("aria-pressed", "true")
    expect(phone.locator(".cab")).to_contain_text(ana.words("map.out_of_reach"))
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        phone.keyboard.press(key)
    check_axe(phone, "meltdown-keyboard")
    move = ana.does(lambda: ana.button("map.carry_on").press("Enter"))["move"]
    assert (move["seat"], move["hex"], move["hexes_left"]) == (1, below, 1)

    phone.wait_for_timeout(DOUBLE_TAP_MS)
    phone.locator('.hex[tabindex="0"]').focus()
    phone.keyboard.press("ArrowUp")
    phone.keyboard.press("Enter")
    game = ana.does(lambda: phone.keyboard.press("Enter"))
    assert (game["move"]["seat"], own_vehicle(game, "bus")["hex"]) == (2, home)


@pytest.mark.slow
def test_each_moves_and_counts_on_their_own_phone(daemon, open_phone):
    ana, bo = (Player(daemon, open_phone(daemon, person=name), "en") for name in PLAYERS)
    start(daemon, "boxless", options={"map": 1, "draw_first": False, "preset": "family"})
    ana.does(lambda: roll(daemon, 8))
    caught_up(bo.phone, daemon)
    expect(ana.button("map.stay")).to_be_visible()
    expect(bo.phone.locator(".hex.reach, .dock, .doors")).to_have_count(0)
    expect(bo.phone.locator(".standings")).to_contain_text(bo.words("gentle.count.lost"))

    start(daemon, "box")
    daemon.must({"type": "end"})
    for player in (ana, bo):
        player.button("panel.count_mine").click()
        expect(player.phone.locator("button .figure")).to_have_count(1)
    ana.does(ana.key(9).click)
    expect(ana.phone.locator(".instruction")).to_have_text(ana.words("panel.others_count"))
    bo.does(bo.key(11).click)
    game = ana.does(ana.button("panel.rank_them").click)
    assert (game["winners"], [count["saved"] for count in game["evacuees"]]) == ([2], [9, 11])


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["box", "boxless"])
def test_a_small_phone_shows_a_meltdown_with_nothing_moving(daemon, open_phone, mode):
    start(daemon, mode, LONG_NAMES[:5])
    phone = open_phone(daemon, "fr")
    while not (game := daemon.state()["game"])["meltdown"]:
        face = {"value": 8 if game["step"] == "repair" else 1} if game["faces"] else {}
        daemon.must({"type": "park"} if game.get("move") else {"type": "roll", **face})
    # The table soon goes on to the ceremony, so this phone is held on the game's last picture.
    state = daemon.state()
    if game["over"]:
        state["ceremony_step"]["name"] = "scene"
    rewrite_frames(phone, lambda frame: frame | {"state": [state]})
    check_in_sight(phone, ".melted-sign")
    expect(phone.locator(".prompt")).to_be_visible(
        visible=not game["over"]
    )  # it would say the same
    check_axe(phone, f"meltdown-melted-{mode}")
    phone.set_viewport_size({"width": 740, "height": 360})
    expect(phone.locator(".map, .bank")).to_be_visible()


@pytest.mark.slow
def test_a_vehicle_travels_its_route_and_then_the_map_is_at_rest(daemon, open_phone):
    start(daemon, "boxless", options={"map": 1, "together": True})
    phone = open_phone(daemon, size="laptop")
    phone.emulate_media(reduced_motion="no-preference")
    roll(daemon, 4)
    caught_up(phone, daemon)
    game = daemon.state()["game"]
    expect(phone.locator(".team-goal")).to_have_text(f"Together: 0 of {game['goal']} saved")
    phone.evaluate(RECORD_TRIPS)
    path = max((route["path"] for route in game["trips"]["routes"]), key=len)
    daemon.must({"type": "trip", "path": path})
    caught_up(phone, daemon)
    assert phone.evaluate("trips") == [1 + len(path)]
    phone.wait_for_function("() => !document.getAnimations().length")


@pytest.mark.slow
def test_the_blast_clears_by_itself_and_leaves_nothing_moving(daemon, open_phone):
    start(daemon, "box")
    daemon.must({"type": "correct", "reactor": 1, "tokens": 4})
    phone = open_phone(daemon)
    phone.emulate_media(reduced_motion="no-preference")
    expect(phone.locator(".gauge.critical")).to_be_visible()
    roll(daemon, 1)
    expect(phone.locator(".blast")).to_be_visible()
    phone.wait_for_function("() => !document.getAnimations().length")
    expect(phone.locator(".blast")).to_have_count(0)


@pytest.mark.slow
def test_the_latest_event_does_not_cover_the_tvs_map(daemon, open_phone):
    start(daemon, "boxless", options={"map": 1, "draw_first": False})
    tv = open_phone(daemon, size="laptop", path="/tv")
    hold_clock(tv)
    roll(daemon, 1)
    daemon.must({"type": "trip", "path": daemon.state()["game"]["trips"]["routes"][-1]["path"]})
    run_until_shown(tv, ".tv-latest.seat-1")
    board = tv.locator(".map").bounding_box()
    assert tv.locator(".tv-latest").bounding_box()["y"] >= board["y"] + board["height"]
