"""Missions with a known soundtrack, and decks stacked for the card under test."""

from companion.games.squad_seven.box import SquadSevenBox
from companion.games.squad_seven.boxless import SquadSevenBoxless
from companion.games.squad_seven.cards import CARDS
from companion.games.squad_seven.rules import Slap
from companion.games.squad_seven.turn import Press
from tests.games.playing import Sitting

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
NIGHTFALL_S, SCREAM_S, HELICOPTER_S = 100.0, 150.0, 200.0
SOUNDTRACK = [[10, "day"], [NIGHTFALL_S, "night"], [SCREAM_S, "scream"], [HELICOPTER_S, "end"]]


def types(events):
    return [event.type for event in events]


def wait_until(sitting, at_s):
    return sitting.wait(at_s - sitting.now_s)


def box_at(at_s, players=4, **options):
    sitting = Sitting(SquadSevenBox, NAMES[:players], **{"recording": SOUNDTRACK, **options})
    sitting.wait(at_s)
    return sitting


def race(sitting, *presses, source="button"):
    """Presses as (seat, ms from now), all delivered at the last of them. Returns the verdict."""
    start_s = sitting.now_s
    sitting.now_s += max(ms for _, ms in presses) / 1000
    for seat, ms in presses:
        sitting.play(Slap(seat), at_s=start_s + ms / 1000, source=source)
    while not (verdicts := [event for event in sitting.tick() if event.type == "slap"]):
        pass
    return verdicts[0].fields


def boxless(phase="day", players=3, *, scream_s=900, end_s=1000, **options):
    """Landed in one long phase, with the first card yet to come."""
    cues = [[0, phase], [scream_s, "scream"], [end_s, "end"]]
    sitting = Sitting(SquadSevenBoxless, NAMES[:players], **{"recording": cues, **options})
    sitting.wait(0)
    return sitting


def take_from_decks(game, name):
    for squad in game.squads.by_seat.values():
        for place in squad.deck:
            if CARDS[place].name == name:
                squad.deck.remove(place)
                return place
    raise AssertionError(f"no {name} is left")


def give_treasures(sitting, *counts):
    for seat, count in enumerate(counts, start=1):
        for number in range(count):
            name = ("treasure_day", "treasure_night")[number % 2]
            sitting.game.squads[seat].treasures.append(take_from_decks(sitting.game, name))


def flip(sitting, name):
    """Let time pass until the next flip, which turns up that card. Returns who flipped it."""
    flips, squads = sitting.game.flips, sitting.game.squads
    last = sitting.game.flip.seat if flips else 0
    seat = next((seat for seat in squads.living if seat > last), squads.living[0])
    place = take_from_decks(sitting.game, name)
    squads[seat].deck.insert(0, place)
    while sitting.game.flips == flips:
        sitting.tick()
    assert sitting.game.flip.card.name == name
    return seat


def slap(sitting, seat, after_s=0.5):
    """One slap, with its verdict."""
    sitting.wait(after_s)
    return sitting.play(Slap(seat)) + sitting.wait(0.2)


def shoot(sitting, *, hit):
    """Wait, watching the ring, for the light to be on the target or far from it; then press."""
    aim = sitting.game.task if sitting.game.MODE == "boxless" else sitting.game.aim
    wanted = aim.target if hit else (aim.target + 3) % 8 + 1
    while sitting.game.lights(sitting.now_s).lit.get(wanted) != "white":
        sitting.wait(0.05)
    return sitting.play(Press(aim.seat))


def alive(sitting):
    return [tally.alive for tally in sitting.game.squads.tallies()]


def treasures(sitting):
    return [tally.treasures for tally in sitting.game.squads.tallies()]
