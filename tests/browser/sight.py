"""Whether a player can see something: without scrolling, or while it lasts."""

from playwright.sync_api import expect

from tests.daemon import eventually

LONG_NAMES = ["Marie-Antoinette Dupont", "Bo", "Grand-père Maximilien", "Zoé", "Wolfgang", "Léa"]
HIDDEN = """(elements) => elements.filter((element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    const shownAt = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
    return !shownAt(top + 3) || !shownAt(bottom - 3);
}).map((element) => element.ariaLabel ?? element.textContent)"""


def check_in_sight(phone, selector):
    """Fails if any of these is off the screen, or under the dock or the bar."""
    things = phone.locator(selector)
    expect(things.first).to_be_visible()
    phone.evaluate("scrollTo(0, 0)")
    assert things.evaluate_all(HIDDEN) == []


def hold_clock(page):
    """From now on it moves only when told, so that a busy machine misses nothing that is brief."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def run_until_shown(page, selector):
    """Moves a held clock on, a frame at a time."""
    eventually(lambda: page.clock.run_for(16) or page.locator(selector).count())
