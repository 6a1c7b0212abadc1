"""Kits by taps alone, on a TV and two phones. Cy has no phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import DOUBLE_TAP_MS, button, caught_up, check_axe, say

pytestmark = pytest.mark.slow

APP = "panelModule('shell/app.js').then(({ app }) => app)"
RESULTS = [
    f"{limb} on {colour}" for limb in "ABCD" for colour in ("red", "yellow", "green", "blue")
]


class Evening:
    def __init__(self, daemon, open_phone):
        self.daemon = daemon
        self.tv = open_phone(daemon, size="tv", path="/tv")
        self.ana, self.bo = (open_phone(daemon, person=name) for name in ("Ana", "Bo"))
        self.ana.evaluate("""async () => {
            const { send } = await panelModule("shell/outbox.js");
            await send({ type: "line_up", name: "Cy" });
        }""")

    def tap(self, phone, target, **fields):
        caught_up(phone, self.daemon)
        (button(phone, target, **fields) if isinstance(target, str) else target).click()
        phone.wait_for_timeout(DOUBLE_TAP_MS)

    def start(self, name):
        self.tap(self.ana, "panel.games")
        self.tap(self.ana, "kits.make", exact=False)
        self.tap(self.ana, self.ana.locator("dialog .game-card", has_text=name))
        self.tap(self.ana, "panel.setup.start")
        expect(self.tv.locator(".tv-title")).to_contain_text(name)

    def tab(self, phone, name):
        self.tap(phone, phone.locator(".kit-tabs").get_by_role("button", name=name))

    def add_points(self, phone, name, points):
        for _ in range(points):
            button(phone, "panel.more", label=name).click()

    def name_winners(self, *names):
        self.tap(self.ana, "scores.ui.finish")
        for name in names:
            self.tap(self.ana, self.ana.get_by_role("switch", name=name))
        self.tap(self.ana, "kit.ui.finish")

    def look(self, name):
        for screen, size in ((self.tv, "tv"), (self.ana, "phone")):
            check_axe(screen, f"kit-{name}-{size}")

    def winners(self):
        game = self.daemon.wait_for(lambda state: state["game"]["over"])["game"]
        return [game["names"][seat - 1] for seat in game["winners"]]


@pytest.fixture
def evening(daemon, open_phone):
    return Evening(daemon, open_phone)


def test_a_spinner_of_sixteen_is_made_from_nothing_deleted_and_brought_back(daemon, open_phone):
    phone = open_phone(daemon, "fr", person="Ana", settles=True)
    for key in ("panel.games", "kits.make", "kits.from_nothing"):
        button(phone, key, exact=False).click()
    phone.get_by_label(say("fr", "kits.field.title")).fill("🤸 <i>Souplesse")
    button(phone, "kits.kind.spinner").click()
    results = phone.get_by_label(say("fr", "kits.field.faces.spinner"))
    results.fill("Seul")
    for key in ("kits.done", "kits.save"):
        button(phone, key).click()
    expect(phone.locator("dialog .number-fault")).to_contain_text("au moins 2 lignes")

    results.fill("\r\n".join(f"{n}. {line}\t" for n, line in enumerate(RESULTS, 1)) + "\n\n")
    expect(phone.locator("dialog .number-fault")).to_have_count(0)
    check_axe(phone, "kit-editor-part")
    button(phone, "kits.done").click()
    check_axe(phone, "kit-editor")
    for key in ("kits.save", "panel.setup.start", "wheel.ui.spin"):
        button(phone, key).click()
    expect(phone.locator(".wheel-result")).to_contain_text(" on ")
    expect(phone.locator("h1")).to_have_text("<i>Souplesse")
    wedges = daemon.state()["game"]["parts"][0]["view"]["wedges"]
    assert [(face["label"], face["colour"]) for face in wedges] == [
        (line, line.split()[-1]) for line in RESULTS
    ]

    for key in ("panel.games", None, "kits.delete"):
        (button(phone, key) if key else phone.locator(".game-card", has_text="Souplesse")).click()
    expect(phone.locator(".game-card", has_text="Souplesse")).to_have_count(0)
    button(phone, "kits.bring_back", name="<i>Souplesse").click()
    expect(phone.locator(".game-card", has_text="Souplesse")).to_have_count(1)
    check_axe(phone, "kit-picker")


def test_the_editor_names_a_mistake_by_the_words_on_its_form(daemon, open_phone):
    phone = open_phone(daemon, person="Ana", settles=True)
    fault = phone.locator("dialog .number-fault")
    for key in ("panel.games", "kits.make", "kits.from_nothing", "kits.kind.timer"):
        button(phone, key, exact=False).click()
    phone.get_by_label("Length (minutes:seconds)").fill("a while")
    for key in ("kits.done", "kits.save"):
        button(phone, key).click()
    expect(fault).to_contain_text("Part 1: write “Length (minutes:seconds)” in seconds")

    phone.get_by_label("Length (minutes:seconds)").fill("1:30")
    for key in ("kits.done", "kits.save"):
        button(phone, key).click()
    expect(fault).to_have_text("The kit: fill in “The game’s name”.")

    phone.get_by_label("The game’s name").fill("Forfeits")
    button(phone, "kits.kind.spinner").click()
    phone.get_by_label(say("en", "kits.field.faces.spinner")).fill("Sing\nDance x200")
    for key in ("kits.done", "kits.save"):
        button(phone, key).click()
    expect(fault).to_have_text("Part 2, face 2: the number after x goes from 1 to 100.")


@pytest.mark.parametrize(
    ("faces", "marks"),
    [
        (["10", "50", "🦆"], ["10", "50", "🦆"]),
        (["10", "Miss a turn", {"label": "Duck", "emoji": "🦆"}], ["1", "2", "🦆"]),
    ],
)
def test_wedges_show_their_own_results_if_they_all_fit(daemon, open_phone, faces, marks):
    kit = {"name": "Pond", "part": [{"name": "Spin", "kind": "spinner", "faces": faces}]}
    daemon.request("POST", "/api/kits/save", {"kit": kit})
    daemon.must({"type": "start", "game": "kit", "players": ["Ana"], "options": {"kit": "pond"}})
    expect(open_phone(daemon).locator(".ring-place:not(.unused)")).to_have_text(marks)


def test_each_of_ours_comes_through_the_editor_unchanged(daemon, open_phone):
    phone, looked_at = open_phone(daemon), set()
    for kit in daemon.get("/api/kits"):
        if kit.get("language") != "en":
            continue
        for key in ("panel.games", "kits.make"):
            button(phone, key, exact=False).click()
        phone.locator("dialog .game-card", has_text=kit["name"]).click()
        button(phone, "kits.copy").click()
        button(phone, "kits.save").wait_for()
        for number, part in enumerate(kit["parts"]):
            phone.locator("dialog .entry").nth(number).click()
            button(phone, "kits.done").wait_for()
            if part["kind"] not in looked_at:
                looked_at.add(part["kind"])
                check_axe(phone, f"kit-form-{part['kind']}")
            button(phone, "kits.done").click()
        button(phone, "kits.save").click()
        expect(button(phone, "kits.delete")).to_be_visible()
        copy = next(
            one
            for one in daemon.get("/api/kits")
            if one["source"] == "made" and one["name"] == kit["name"]
        )
        assert daemon.get(f"/api/kits/{copy['id']}/content") == daemon.get(
            f"/api/kits/{kit['id']}/content"
        )
        button(phone, "panel.close").click()


def test_hands_and_feet_and_snap_end_with_the_winner_that_is_named(evening):
    evening.start("Hands and feet")
    evening.tap(evening.bo, "kit.ui.call")
    expect(evening.tv.locator(".wheel-result")).to_contain_text(" on ")
    evening.look("spinner")
    evening.name_winners("Cy")
    assert evening.winners() == ["Cy"]

    evening.start("Snap")
    for phone, name in ((evening.bo, "Bo"), (evening.ana, "Ana")):
        phone.locator(".buzzer-pad.own.is-buzz").tap()
        expect(evening.tv.locator(".buzzer-spot.taken")).to_have_text(name)
        expect(evening.tv.locator(".buzzer-spot.open")).to_be_visible()
    evening.look("snap")
    evening.name_winners("Bo")
    assert evening.winners() == ["Bo"]


def test_five_dice_fill_the_sheet(evening):
    evening.start("Five dice")
    ana, bo = evening.ana, evening.bo
    evening.tap(ana, "panel.roll")
    evening.tap(ana, ana.locator(".die-hold").first)
    evening.tap(ana, "panel.roll")
    expect(evening.tv.locator(".thrown-die.held")).to_have_count(1)
    expect(button(bo, "panel.roll")).to_be_disabled()
    evening.look("dice")
    evening.tap(ana, "timer.ui.end_turn")
    evening.tab(bo, "Sheet")
    for left in range(39, 0, -1):
        expect(bo.locator(".scores-cell.blank")).to_have_count(left)
        bo.locator(".scores-cell.blank").first.click()
        bo.locator(".scores-keys").get_by_role("button", name=str(left % 3 + 1)).click()
        button(bo, "scores.ui.write").click()
    assert evening.winners() == ["Bo"]


def test_the_counters_end_race_to_ten_and_the_temple(evening):
    ana, bo = evening.ana, evening.bo
    evening.start("Race to ten")
    evening.tap(ana, "panel.roll")
    evening.tab(ana, "Points")
    evening.look("counter")
    evening.add_points(ana, "Cy", 10)
    assert evening.winners() == ["Cy"]

    evening.start("Temple escape")
    evening.tap(bo, "timer.ui.start")
    expect(evening.tv.locator(".cue")).to_have_text("The door is closing")
    evening.tap(ana, "panel.roll")
    evening.look("temple")
    for phone, name in ((ana, "Ana"), (bo, "Bo")):
        evening.tab(phone, "Jewels")
        evening.add_points(phone, name, 10)
    assert evening.winners() == ["Ana", "Bo", "Cy"]


def test_a_hot_potato_is_passed_and_charades_are_won_by_a_team(evening):
    ana, bo = evening.ana, evening.bo
    evening.start("Hot potato")
    evening.tab(ana, "Subject")
    evening.tap(ana, "kit.ui.deal.face_up")
    evening.tab(ana, "Potato")
    evening.tap(ana, "timer.ui.start")
    evening.tap(ana, "timer.ui.end_turn")
    evening.look("potato")
    expect(evening.tv.locator(".prompt")).to_have_text("Time is up for Bo!", timeout=60_000)
    evening.tab(bo, "Burns")
    evening.add_points(bo, "Bo", 3)
    assert evening.winners() == ["Ana", "Cy"]

    evening.start("Charades")
    evening.tap(ana, "kit.ui.deal.turn")
    expect(ana.locator(".secret-card")).to_be_visible()
    expect(bo.locator(".secret-card")).to_have_count(0)
    evening.tab(ana, "Points")
    evening.look("charades")
    evening.add_points(ana, "Ana", 8)
    evening.add_points(ana, "Cy", 7)
    assert evening.winners() == ["Ana", "Cy"]


def test_a_card_that_was_read_out_is_gone_when_the_phone_is_passed_on(daemon, open_phone):
    start = {"type": "start", "game": "kit", "options": {"kit": "village"}}
    daemon.must(start | {"players": ["Ana", "Bo", "Cy"]})
    daemon.must({"type": "deal"})
    shared = open_phone(daemon)
    roles = shared.locator(".announcer").get_by_text(re.compile("^(Owl|Villager|Wolf)$"))
    shared.locator(".secret-card").dispatch_event("click")  # as a screen reader does
    expect(roles).to_have_count(1)
    shared.wait_for_timeout(DOUBLE_TAP_MS)
    button(shared, "kit.ui.pass").first.click()
    expect(roles).to_have_count(0)


def test_in_the_village_a_card_shows_only_while_it_is_held(evening, open_phone):
    ana, shared = evening.ana, open_phone(evening.daemon)
    evening.start("The village")
    evening.tap(ana, "kit.ui.deal.everybody")
    roles = []
    for phone in (ana, evening.bo, shared):
        face = phone.locator(".secret-card .card-face:not(.card-back) bdi")
        phone.locator(".secret-card").hover()
        phone.mouse.down()
        roles.append(face.inner_text())
        phone.mouse.up()
        expect(face).to_have_count(0)
    assert sorted(roles) == ["Owl", "Villager", "Wolf"]
    for phone, role in ((ana, roles[0]), (shared, roles[2])):
        for count in (1, 2):
            phone.wait_for_timeout(DOUBLE_TAP_MS)
            phone.locator(".secret-card").dispatch_event("click")  # as a screen reader does
            expect(phone.locator(".announcer").get_by_text(role, exact=True)).to_have_count(count)
            expect(phone.locator(".secret-card .card-face:not(.card-back)")).to_have_count(0)
    shared.wait_for_function("(app) => !app.own.secrets[3]", arg=shared.evaluate_handle(APP))
    expect(evening.tv.locator(".hand")).to_have_text(["?"] * 3)
    evening.look("village")

    evening.tab(ana, "Night")
    expect(ana.locator(".announcer").get_by_text(roles[0], exact=True)).to_have_count(0)
    evening.tap(ana, "timer.ui.start")
    expect(evening.tv.locator(".cue")).to_have_text("Close your eyes")
    evening.tap(evening.bo, "kit.ui.reveal.all")
    evening.tap(evening.bo, "warning.reveal.yes")
    expect(evening.tv.locator(".hand bdi")).to_have_text(roles)
    evening.name_winners("Ana", "Bo")
    assert evening.winners() == ["Ana", "Bo"]
