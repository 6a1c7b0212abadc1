"""Whether a player can see something without scrolling."""

from playwright.sync_api import expect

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
