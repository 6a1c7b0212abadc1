import pytest
from playwright.sync_api import expect

from tests.browser.phones import SIDEWAYS, caught_up, check_axe, say, skip_ceremony
from tests.browser.sight import LONG_NAMES, check_in_sight

ALIKE_NAMES = [
    "Marie-Christine",
    "Marie-Charlotte",
    "Jean-Christophe",
    "Jean-Christian",
    "Maximilien",
]
CUT_SHORT = """(chips) => chips
    .filter((chip) => chip.scrollWidth > chip.clientWidth || chip.clientHeight > 36)
    .map((chip) => chip.textContent)"""
HOLD_ANIMATIONS = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { animation-play-state: paused !important }");
    document.adoptedStyleSheets = [sheet];
}"""
SHOW_ANIMATIONS_AT = "(ms) => document.getAnimations().map((one) => (one.currentTime = ms)).length"


def start(daemon, mode, players, bots=(), **options):
    command = {"game": "power2", "mode": mode, "players": players, "bots": list(bots)}
    daemon.must({"type": "start", **command, "options": options})


def roll_real_dice(daemon, phone, *faces):
    daemon.must({"type": "enter_roll", "faces": faces})
    caught_up(phone, daemon)


def die(phone, number):
    return phone.locator(f'[data-die="{number}"]')


@pytest.mark.parametrize(
    ("language", "size"), [("fr", "phone"), pytest.param("en", "laptop", marks=pytest.mark.slow)]
)
def test_the_score_pad_takes_one_tap_a_turn_to_the_end(daemon, open_phone, language, size):
    players = ["Zoé", "<b>Bo</b>"]
    start(daemon, "box", players, goal=20)
    phone = open_phone(daemon, language, size)
    for points, totals in [(12, ["12", "0"]), (10, ["12", "10"]), (8, ["20", "10"])]:
        phone.get_by_role("button", name=str(points), exact=True).click()
        expect(phone.locator(".scores .tile-figure")).to_have_text(totals)
    needs = say(language, "power2.panel.last_round", players, points=11)
    expect(phone.locator(".standing")).to_have_text(needs)
    check_axe(phone, f"power2-box-{size}")

    phone.get_by_role("button", name="11", exact=True).click()
    skip_ceremony(phone)
    expect(phone.locator(".placings .winner")).to_contain_text("<b>Bo</b>")
    check_axe(phone, f"power2-box-over-{size}")


def test_dice_are_kept_and_banked_on_one_phone_and_watched_on_another(daemon, open_phone):
    start(daemon, "boxless", ["Ana", "Bo"], goal=8, draw_first=False)
    phone = open_phone(daemon)
    tablet = open_phone(daemon, language="fr", size="tablet")

    phone.get_by_role("button", name=say("en", "power2.panel.real_dice")).click()
    for face in "3544662":
        phone.get_by_role("dialog").get_by_role("button", name=face, exact=True).click()
    check_axe(phone, "power2-real-dice")
    phone.get_by_role("button", name=say("en", "power2.panel.confirm")).click()
    expect(die(phone, 5)).to_have_accessible_name("6, danger, set aside")
    expect(phone.locator(".bank")).to_be_disabled()

    # Four taps before the table has answered the first: none may be lost.
    phone.evaluate(
        "[1, 2, 3, 7].forEach((n) => document.querySelector(`[data-die='${n}']`).click())"
    )
    expect(tablet.locator(".spot.kept")).to_have_count(4)
    expect(phone.locator(".meter .short")).to_have_text("2 short")
    die(phone, 7).click()
    die(phone, 4).press("Enter")
    expect(phone.locator(".bank strong")).to_have_text("8")
    check_axe(phone, "power2-choosing")
    check_axe(tablet, "power2-choosing-tablet")
    caught_up(phone, daemon)
    phone.locator(".bank").click()
    expect(tablet.locator(".outcome")).to_have_text("Ana+8")

    for count in (7, 6, 5):
        roll_real_dice(daemon, phone, *[6] * count)
    expect(tablet.locator(".outcome")).to_contain_text(say("fr", "power2.panel.bust"))
    skip_ceremony(phone)
    expect(phone.locator(".placings .winner")).to_contain_text("Ana")
    check_axe(tablet, "power2-over-tablet")


@pytest.mark.slow
def test_following_the_coach_finishes_a_solo_game_against_par(daemon, open_phone):
    start(daemon, "boxless", ["Ana"], goal=15)
    phone = open_phone(daemon, language="fr")
    phone.get_by_role("switch", name="Coach").click()
    expect(phone.locator(".no-plans")).to_be_visible()

    roll_real_dice(daemon, phone, 5, 4, 5, 4, 5, 4, 4)
    expect(phone.locator(".plan.best")).to_contain_text("Encaisser 15")
    check_axe(phone, "power2-coach")
    phone.locator(".plan.best").click()  # all seven dice, which score by themselves
    expect(phone.locator(".result-detail")).to_contain_text("1 tour")
    check_axe(phone, "power2-solo-over")


@pytest.mark.slow
def test_a_coached_turn_among_six_players_fits_a_phone(daemon, open_phone):
    start(daemon, "boxless", LONG_NAMES, coach=True)
    phone = open_phone(daemon, language="fr")
    expect(phone.locator(".primer")).to_have_text(say("fr", "power2.panel.primer"))
    roll_real_dice(daemon, phone, 5, 4, 3, 2, 6, 1, 4)
    expect(phone.locator(".plan")).to_have_count(3)
    controls = ".scores li, .tools button, .meter, .plan, .dock button"
    check_in_sight(phone, controls)

    phone.set_viewport_size({"width": 375, "height": 620})  # a small phone, less its browser's bars
    check_in_sight(phone, controls)


@pytest.mark.slow
def test_the_last_round_and_five_names_fit_a_small_phone_either_way_up(daemon, open_phone):
    start(daemon, "boxless", ALIKE_NAMES, coach=True, goal=12, draw_first=False)
    phone = open_phone(daemon, language="fr")
    roll_real_dice(daemon, phone, 5, 4, 5, 4, 5, 4, 4)
    daemon.must({"type": "keep", "dice": [1, 2, 3, 4, 5, 6, 7]})
    roll_real_dice(daemon, phone, 5, 4, 5, 4, 5, 4, 1)
    for width, height in [(360, 640), (640, 360)]:
        phone.set_viewport_size({"width": width, "height": height})
        check_in_sight(phone, ".last-round, .scores li, .meter, .plan.best, .dock button")
        assert phone.locator(".scores .chip").evaluate_all(CUT_SHORT) == []


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "control"), [("box", ".mark"), ("boxless", ".dock button")])
def test_only_the_phone_whose_turn_it_is_has_controls(daemon, open_phone, mode, control):
    ana, bo = (open_phone(daemon, person=name) for name in ("Ana", "Bo"))
    start(daemon, mode, ["Ana", "Bo"], **({} if mode == "box" else {"draw_first": False}))
    expect(ana.locator(control).first).to_be_visible()
    expect(bo.locator(".scores li")).to_have_count(2)
    expect(bo.locator(control)).to_have_count(0)


@pytest.mark.slow
def test_the_roll_button_throws_the_tables_own_dice(daemon, open_phone):
    start(daemon, "boxless", ["Ana"])
    phone = open_phone(daemon)
    phone.get_by_role("button", name="7 dice").dblclick()
    expect(phone.locator("[data-die]")).to_have_count(7)
    (rolled,) = [event for event in daemon.state()["log"] if event["type"] == "rolled"]
    for number, face in enumerate(rolled["dice"], start=1):
        expect(die(phone, number).locator("path")).to_have_count(face)


@pytest.mark.slow
def test_dice_that_tumble_in_never_widen_the_page(daemon, open_phone):
    start(daemon, "boxless", ["Ana"])
    phone = open_phone(daemon, motion=True)
    phone.evaluate(HOLD_ANIMATIONS)
    roll_real_dice(daemon, phone, 1, 1, 2, 2, 3, 4, 5)
    expect(phone.locator("[data-die]")).to_have_count(7)
    for ms in range(0, 400, 25):
        assert phone.evaluate(SHOW_ANIMATIONS_AT, ms) >= 7
        assert phone.evaluate(SIDEWAYS) == 0
