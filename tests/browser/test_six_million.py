import pytest
from playwright.sync_api import expect

from tests.browser.phones import button, caught_up, check_axe, say, skip_ceremony
from tests.browser.sight import check_in_sight, hold_clock, run_until_shown
from tests.daemon import Daemon, eventually

PLAYERS = ["Ana", "Bo", "Chloé"]
LONG_PLAYERS = ["Jean-Baptiste", "Marie-Christine", "Marie-Charlotte"]
CUT_SHORT = """(names) => names
    .filter((name) => name.scrollWidth > name.clientWidth)
    .map((name) => name.textContent)"""
SHORT_TRACK = """
[[assignment]]
name = "<b>Vault</b>"
needs = 1
spaces = ["start", "choice", "last"]
"""


class Player:
    """Somebody with a phone, who waits for the screen before each tap."""

    def __init__(self, daemon, phone, language):
        self.daemon, self.phone, self.language = daemon, phone, language

    def words(self, key, **fields):
        return say(self.language, f"six-million.{key}", PLAYERS, **fields)

    def tap(self, name):
        self._changing(lambda: self.button(name).click())

    def open(self, name):
        caught_up(self.phone, self.daemon)
        self.button(name).click()

    def button(self, name):
        # An open sheet comes last in the view.
        return self.phone.locator(".six-box, .six-race").get_by_role("button", name=name).last

    def spin(self, *values):
        for value in values:
            self.daemon.must({"type": "spin", "value": value})
        caught_up(self.phone, self.daemon)

    def sees(self, key, **fields):
        expect(self.phone.locator(".six-screen").first).to_contain_text(self.words(key, **fields))

    def _changing(self, tap):
        caught_up(self.phone, self.daemon)
        before = self.daemon.state()["revision"]
        tap()
        self.daemon.wait_for(lambda s: s["revision"] > before and not s["game"]["spinning"])
        caught_up(self.phone, self.daemon)


@pytest.mark.slow
def test_a_new_table_spins_and_shows_the_result_on_its_dial(daemon, open_phone):
    player = Player(daemon, phone := open_phone(daemon), "en")
    check_axe(phone, "six-million-new")
    phone.locator(".six-box .big-button").press("Enter")
    value = daemon.wait_for(lambda state: state["game"]["value"])["game"]["value"]
    expect(phone.locator(".ring-value")).to_have_text(str(value))
    bars = {1: 2, 2: 5, 3: 5, 4: 4, 5: 5, 6: 6}[value]
    expect(phone.locator(".six-dial .six-segments .on")).to_have_count(bars)
    player.spin(3, 6)
    expect(phone.locator(".six-tape li")).to_have_text(["6", "3", str(value)])
    check_axe(phone, "six-million-spun")


@pytest.mark.parametrize(
    ("language", "size"), [("fr", "phone"), pytest.param("en", "laptop", marks=pytest.mark.slow)]
)
def test_a_box_game_is_refereed_to_its_end(daemon, open_phone, language, size):
    daemon.must({"type": "start", "game": "six-million", "players": PLAYERS})
    player = Player(daemon, phone := open_phone(daemon, language, size), language)
    player.open(player.words("panel.key.spin_off"))
    player.tap(player.words("panel.start"))
    player.spin(2, 5, 3)
    player.sees("event.goes_first", seat=2)

    player.tap(player.words("panel.key.cards"))
    player.tap(player.words("panel.one_more", seat=2))
    player.open(player.words("panel.key.battle"))
    player.open("Chloé")
    player.tap("Ana")
    player.spin(6, 1)
    player.sees("event.battle_won_card", seat=3, loser=1, spaces=6)
    expect(phone.locator(".six-counters b")).to_have_text(["7", "9", "9"])
    check_axe(phone, "six-million-battle")

    player.open(player.words("panel.key.attempt"))
    phone.get_by_role("dialog").get_by_role("button", name="4", exact=True).click()
    check_axe(phone, "six-million-attempt-sheet")
    player.tap("Bo")
    player.sees("panel.try", attempt=1)
    player.spin(5)
    assert daemon.state()["game"]["winners"] == [2]
    skip_ceremony(phone)
    expect(phone.locator(".ceremony h2")).to_contain_text("Bo")
    check_in_sight(phone, ".placings")


@pytest.mark.parametrize("language", ["en", pytest.param("fr", marks=pytest.mark.slow)])
def test_a_race_on_an_owners_board_is_played_to_its_end(tmp_path, open_phone, language):
    (tmp_path / "board.toml").write_text(SHORT_TRACK * 4)
    with Daemon(tmp_path, config='[six_million]\nboard = "board.toml"') as daemon:
        start = {"type": "start", "game": "six-million", "mode": "boxless"}
        daemon.must(start | {"players": PLAYERS[:2]})
        player = Player(daemon, phone := open_phone(daemon, language), language)
        first = player.words("panel.assignment", assignment=1)
        expect(phone.locator(".six-track h2").first).to_have_text(f"{first} <b>Vault</b>")
        player.spin(6, 1)

        player.open(player.words("panel.key.spend"))
        expect(phone.locator(".six-spend").first).to_contain_text(player.words("space.choice"))
        check_axe(phone, "six-million-spend")
        player.tap(player.words("panel.cards", cards=1))
        player.tap(player.words("panel.key.rest"))
        player.tap(player.words("panel.key.pay"))
        expect(phone.locator(".six-hand b")).to_have_text(["5", "10"])
        check_axe(phone, "six-million-race")

        for _ in range(7):
            player.spin(2)
            daemon.must({"type": "rest"})
        player.tap(player.words("panel.spin"))
        skip_ceremony(phone)
        expect(phone.locator(".placings .winner")).to_contain_text("Ana")
        check_axe(phone, "six-million-standings")


@pytest.mark.slow
def test_the_house_board_shows_a_battle_on_a_tablet_in_french(daemon, open_phone):
    daemon.must({"type": "start", "game": "six-million", "mode": "boxless", "players": PLAYERS})
    player = Player(daemon, phone := open_phone(daemon, language="fr", size="tablet"), "fr")
    player.spin(6, 1, 1, 3, 3, 5)
    player.sees("panel.battle")
    expect(phone.locator('.six-marker[data-space="4"]')).to_have_count(2)
    check_axe(phone, "six-million-house-board")


@pytest.mark.parametrize("mode", ["box", "boxless"])
@pytest.mark.slow
def test_a_spin_is_made_and_seen_without_scrolling_on_a_short_screen(daemon, open_phone, mode):
    daemon.must({"type": "start", "game": "six-million", "mode": mode, "players": PLAYERS})
    if mode == "box":
        daemon.must({"type": "spin_off", "seats": [1, 2, 3]})
    phone = open_phone(daemon, "fr")
    parts = [".six-dial", "section.six-screen", ".big-button"]
    if mode == "boxless":
        parts.append(".six-track.focused")
    for width, height in [(375, 600), (740, 360)]:
        phone.set_viewport_size({"width": width, "height": height})
        for part in parts:
            check_in_sight(phone, part)


@pytest.mark.slow
def test_a_small_phone_shows_whole_names_to_pick_and_the_whole_key(daemon, open_phone):
    start = {"type": "start", "game": "six-million", "players": LONG_PLAYERS}
    daemon.must(start)
    player = Player(daemon, phone := open_phone(daemon, "fr", person=LONG_PLAYERS[0]), "fr")
    phone.set_viewport_size({"width": 360, "height": 640})
    for request in ("spin_off", "attempt"):
        player.open(player.words(f"panel.key.{request}"))
        expect(phone.locator("dialog .chip")).to_have_count(3)
        assert phone.locator("dialog .clipped").evaluate_all(CUT_SHORT) == []
        button(phone, "panel.close").click()

    daemon.must(start | {"mode": "boxless"})
    player.spin(6, 1, 1)
    check_in_sight(phone, ".six-players li, .legend summary")


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["box", "boxless"])
def test_the_latest_event_is_told_under_the_tvs_view(daemon, open_phone, mode):
    daemon.must({"type": "start", "game": "six-million", "mode": mode, "players": LONG_PLAYERS})
    if mode == "box":
        daemon.must({"type": "battle", "seats": [1, 2]})
    tv = open_phone(daemon, "fr", "laptop", path="/tv")
    hold_clock(tv)
    for value in (6, 1) if mode == "box" else (6, 1, 1):
        daemon.must({"type": "spin", "value": value})
    run_until_shown(tv, ".tv-latest.seat-1")
    view = tv.locator(".view").bounding_box()
    bubble = tv.locator(".tv-latest").bounding_box()
    assert bubble["y"] >= view["y"] + view["height"]
    lit = tv.locator(".chip[data-lit]")
    expect(lit).to_have_text([LONG_PLAYERS[0]])
    name = lit.bounding_box()
    assert 0 < bubble["x"] < name["x"] + name["width"] / 2 < bubble["x"] + bubble["width"] < 1366
    eventually(lambda: tv.clock.run_for(500) or not tv.locator(".tv-latest").count())
    expect(lit).to_have_count(0)


@pytest.mark.slow
def test_a_second_battle_keeps_the_first_ones_result_and_the_key_has_both_numbers(
    daemon, open_phone
):
    daemon.must({"type": "start", "game": "six-million", "mode": "boxless", "players": PLAYERS})
    player = Player(daemon, phone := open_phone(daemon), "en")
    player.spin(6, 1, 1, 3, 5, 3, 2, 1)
    expect(phone.locator(".six-duel .chip-name")).to_have_text(["Chloé", "Bo"])
    player.sees("event.battle_won_card", seat=3, loser=1, spaces=2)
    check_in_sight(phone, ".six-verdict")
    expect(phone.locator(".legend .is-last")).to_have_text(["4+", "5+"])
    expect(phone.locator(".trodden")).to_have_count(3)


@pytest.mark.slow
def test_a_tapped_space_is_reached_with_cards_and_the_pawn_walks_there(daemon, open_phone):
    daemon.must({"type": "start", "game": "six-million", "mode": "boxless", "players": PLAYERS})
    player = Player(daemon, phone := open_phone(daemon, motion=True), "en")
    player.spin(6, 1, 1)
    phone.locator(".focused .six-space button").nth(3).click()
    hold_clock(phone)
    player.button(player.words("panel.cards", cards=3)).dispatch_event("click")
    daemon.wait_for(lambda state: state["game"]["agents"][0]["space"] == 4)
    pawn = phone.locator(".six-marker.seat-1")
    run_until_shown(phone, ".walking")
    for space in "1234":
        expect(pawn).to_have_attribute("data-space", space)
        phone.clock.run_for(215)


@pytest.mark.slow
def test_an_own_phone_spins_for_its_person_and_waits_for_the_others(daemon, open_phone):
    ana, bo = (open_phone(daemon, person=name) for name in PLAYERS[:2])
    daemon.must({"type": "start", "game": "six-million", "mode": "boxless", "players": PLAYERS})
    player = Player(daemon, bo, "en")
    player.tap(player.words("panel.spin"))
    spun = [spin["value"] is not None for spin in daemon.state()["game"]["contest"]["spins"]]
    assert spun == [False, True, False]
    expect(bo.locator(".big-button")).to_have_text(player.words("panel.spin_for", seat=3))
    daemon.must({"type": "spin", "seat": 3, "value": 1})
    expect(bo.locator(".big-button")).to_have_text(player.words("panel.theirs", seat=1))
    expect(bo.locator(".big-button")).to_be_disabled()
    expect(ana.locator(".big-button")).to_be_enabled()


@pytest.mark.slow
def test_results_typed_on_an_own_phone_go_to_whom_the_prompt_names(daemon, open_phone):
    player = Player(daemon, open_phone(daemon, person="Bo"), "en")
    daemon.must({"type": "start", "game": "six-million", "players": ["Child", "Bo"]})
    daemon.must({"type": "battle", "seats": [1, 2]})
    for value in "61":
        player.open(say("en", "panel.enter_result"))
        player.tap(value)
    contest = daemon.wait_for(lambda state: state["game"]["contest"]["winner"])["game"]["contest"]
    assert contest["winner"] == 1
