"""Things on the table and in the games: the spinner, dice, cards and the machines."""

from random import Random

import numpy as np

from companion.sound.recipes import signals as s
from companion.sound.recipes.chimes import bell
from companion.sound.recipes.signals import Samples


def tick(luck: Random) -> Samples:
    """A pawl dropping over a peg: over before the next one, however fast the ring whirls."""
    peg = s.struck(0.035, 1500, ((1, 1, 0.005), (1.9, 0.6, 0.003), (0.45, 0.5, 0.007)))
    return s.effect(s.mix((0, peg), (0, 0.3 * s.burst(luck, 0.0012, 2000, 8000))), 0.7)


def step(_: Random) -> Samples:
    """A low, dry blip. It is held, not struck, so that it is not taken for one of the drums."""
    return s.effect(s.faded(s.tone(s.line(0.05, (520, 520)), (1, 0.3, 0.2)), 0.002, 0.02), 0.7)


def target(_: Random) -> Samples:
    """Two octaves above the step, and ringing."""
    return s.effect(s.struck(0.22, 2080, ((1, 1, 0.09), (1.5, 0.5, 0.06), (2, 0.25, 0.04))))


def buzz(_: Random) -> Samples:
    """Two reeds, a little out of tune with each other."""
    reed = (1, 0.7, 0.9, 0.6, 0.7, 0.4, 0.5, 0.3, 0.3, 0.2)
    low, high = (s.tone(s.line(0.5, (hz, hz)), reed) for hz in (220, 223))
    return s.effect(s.faded(s.driven(low + high, 2), 0.003, 0.06), 0.8)


def alarm(_: Random) -> Samples:
    """An alarm clock's hammer between its two bells, in three bursts."""
    brass = ((1, 1, 0.09), (2.3, 0.5, 0.05), (3.6, 0.25, 0.03))
    bells = [s.struck(0.4, hz, brass) for hz in (1320, 1570)]
    burst = s.mix(*((n * 0.045, bells[n % 2]) for n in range(11)))
    return s.effect(s.driven(s.mix(*((n * 0.75, burst) for n in range(3))), 1.6), room_s=0.3)


def warning(_: Random) -> Samples:
    """Three even pips, as before the hour on the radio."""
    pip = s.faded(s.tone(s.line(0.11, (988, 988)), (1, 0.15, 0.1)), 0.004, 0.03)
    return s.effect(s.mix(*((n * 0.22, pip) for n in range(3))), 0.8)


def dice(luck: Random) -> Samples:
    """Three dice bounce on wood, each bounce lower and sooner than the last."""
    knocks = []
    for die in range(3):
        at_s, gap_s, force = die * luck.uniform(0.02, 0.05), luck.uniform(0.1, 0.16), 1.0
        while gap_s > 0.016:
            modes = ((1, 1, 0.005), (1.55, 0.7, 0.003), (luck.uniform(0.14, 0.2), 0.8, 0.012))
            knocks.append((at_s, force * s.struck(0.06, luck.uniform(2000, 3200), modes)))
            knocks.append((at_s, 0.4 * force * s.burst(luck, 0.002, 1000, 7000)))
            at_s += gap_s * luck.uniform(0.8, 1.2)
            gap_s *= 0.76
            force *= luck.uniform(0.68, 0.9)
    return s.effect(s.driven(s.mix(*knocks), 1.8), room_s=0.15)


def card(luck: Random) -> Samples:
    slide_s = luck.uniform(0.06, 0.09)
    slide = s.noise(luck, slide_s, s.band(2000, 7000)) * s.line(slide_s, (0, 0.15, 0.3, 0.1))
    snap = s.burst(luck, 0.005, 1200, 6000)
    felt = 0.6 * s.burst(luck, 0.014, 150, 700)
    return s.effect(s.mix((0, slide), (slide_s, snap), (slide_s + 0.012, felt)), 0.7)


def geiger(luck: Random) -> Samples:
    """Clicks at random, as decay is, swelling as the probe passes the source."""
    length_s = 1.5
    click = s.struck(0.01, 3100, ((1, 1, 0.0008), (0.4, 0.8, 0.0012), (1.8, 0.5, 0.0005)))
    sound = s.silence(length_s + 0.03)
    at_s = 0.001
    while at_s < length_s:
        s.add(sound, click, at_s, luck.uniform(0.7, 1))
        at_s += 0.002 + luck.expovariate(14 + 75 * np.sin(np.pi * at_s / length_s) ** 2)
    return s.effect(s.driven(sound, 2.5))


def siren(luck: Random) -> Samples:
    """Two rotors a minor third apart wind up twice, then run down."""
    length_s = 3.6
    at = (0, 0.08, 0.2, 0.32, 0.45, 0.56, 0.68, 0.84, 1)
    hz = s.line(length_s, (240, 480, 640, 660, 470, 630, 660, 440, 280), at)
    ports = (1, 0.45, 0.5, 0.2, 0.22, 0.08, 0.1)
    wail = s.tone(hz, ports) + 0.7 * s.tone(1.2 * hz, ports)
    wail += 0.08 * s.noise(luck, length_s, s.band(400, 3000))
    return s.effect(s.faded(wail * hz / hz.max(), 0.03, 0.8), room_s=0.6)


def repair(luck: Random) -> Samples:
    """Two pulls of a ratchet, a tap of the hammer, and all is well."""
    tooth = s.struck(0.03, 2300, ((1, 1, 0.004), (1.7, 0.8, 0.003), (0.4, 0.5, 0.005)))
    pull = s.mix(*((n * 0.026, tooth * luck.uniform(0.4, 0.6)) for n in range(7)))
    steel = ((1, 1, 0.09), (2.4, 0.7, 0.06), (3.9, 0.5, 0.04), (5.7, 0.3, 0.02))
    hammer = 0.5 * s.struck(0.4, 830, steel)
    return s.effect(s.mix((0, pull), (0.27, pull), (0.56, hammer), (0.74, bell(24))), room_s=0.3)


def bionic(luck: Random) -> Samples:
    """A servo winds up, under steel that stutters in a tape echo."""
    length_s = 1.1
    servo = s.tone(s.line(length_s, (140, 300, 700, 1100)), (1, 0.6, 0.5, 0.3, 0.2))
    parts = [(0.0, 0.22 * servo * s.arch(length_s))]
    for repeat in range(11):
        steel = ((1, 1, 0.04), (1.47, 0.8, 0.03), (2.31, 0.7, 0.025), (3.7, 0.4, 0.015))
        twang = s.struck(0.16, 520 * 1.045**repeat, steel)
        s.add(twang, s.burst(luck, 0.004, 1500, 6000), gain=0.5)
        parts.append((repeat * 0.09, 0.88**repeat * twang))
    return s.effect(s.driven(s.mix(*parts), 1.5), room_s=0.4)
