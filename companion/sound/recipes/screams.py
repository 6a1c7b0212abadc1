"""The scream that is Squad Seven's deadline, and a call that frightens nobody."""

from random import Random
from typing import NamedTuple

import numpy as np

from companion.sound.recipes import signals as s
from companion.sound.recipes.signals import Samples
from companion.sound.recipes.throat import VOWELS, resonance, voiced

ATTACK_S = 0.006


class Screamer(NamedTuple):
    length_s: float
    pitch_hz: tuple[int, ...]
    vowels: str
    roughness_hz: int  # the flutter, between 30 and 150 Hz, that tells a scream from a song


SCREAMERS = (
    Screamer(1.5, (820, 1180, 1240, 1230, 1210, 1150, 1040, 760), "aaææa", 72),  # piercing
    Screamer(1.4, (380, 560, 600, 590, 570, 520, 430, 290), "aaaao", 56),  # a man's
    Screamer(2.0, (900, 1020, 960, 880, 790, 700, 610, 520, 440), "æaaao", 88),  # a long fall
    Screamer(1.5, (640, 840, 860, 850, 1330, 1420, 1400, 1340, 1000), "aaæeii", 104),  # breaking
    Screamer(1.3, (520, 760, 700, 790, 720, 770, 660, 420), "æaæao", 44),  # ragged
)

# Each call is a few syllables: how long, the pitch, and the vowels.
GENTLE_CALLS = (
    ((0.36, (740, 790, 784, 784), "uuo"), (0.75, (660, 659, 659, 650, 620), "ouu")),  # yoo-hoo
    ((0.30, (820, 880, 880), "aa"), (0.80, (700, 698, 690, 660, 600), "oou")),  # uh-oh
    ((1.15, (600, 900, 990, 930, 780, 640, 560), "uoaou"),),  # whoa
)


def scream(number: int) -> Samples:
    length_s, pitch_hz, vowels, roughness_hz = SCREAMERS[number - 1]
    luck = Random(f"scream {number}")
    flutter = s.tone(roughness_hz * (1 + 0.22 * s.wander(luck, length_s, 25)))
    shake = 0.022 * s.wander(luck, length_s, 14) + 0.016 * s.wander(luck, length_s, 260)
    hz = s.line(length_s, pitch_hz) * (1 + shake + 0.012 * flutter)

    voice = voiced(hz, vowels, tilt=0.25)
    # Overdriven vocal folds slip in and out of a second, lower way of vibrating.
    voice *= 1 + 0.45 * np.maximum(s.wander(luck, length_s, 5), 0) * s.tone(hz / 2)
    breath = s.noise(luck, length_s, lambda at_hz: resonance(at_hz, VOWELS[vowels[1]]))
    voice = s.driven(voice + 0.07 * breath, 3.4)

    voice *= 0.7 + 0.3 * np.tanh(2 * flutter)
    voice *= s.line(length_s, (1, 1, 0.85, 0), at=(0, 0.55, 0.82, 1))
    return _in_the_jungle(s.faded(voice, ATTACK_S, 0))


def gentle_call(number: int) -> Samples:
    syllables = []
    at_s = 0.0
    for length_s, pitch_hz, vowels in GENTLE_CALLS[number - 1]:
        vibrato = 1 + 0.014 * s.sine(length_s, 5.5) * s.line(length_s, (0, 1))
        voice = s.driven(voiced(s.line(length_s, pitch_hz) * vibrato, vowels, tilt=1.3), 1.6)
        syllables.append((at_s, s.faded(voice, 2 * ATTACK_S, length_s / 4)))
        at_s += length_s + 0.02
    return 0.78 * _in_the_jungle(s.mix(*syllables))


def _in_the_jungle(voice: Samples) -> Samples:
    heard = s.mix((0, voice), (0.06, 0.16 * s.echo(voice, 1.0)))
    return s.scaled(s.driven(s.faded(heard, 0, 0.2), 1.1), s.SCREAM_PEAK)
