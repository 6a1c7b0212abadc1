"""A call for each seat. They differ in instrument and in tune, so nobody needs a musical ear."""

from random import Random

from companion.sound.recipes import signals as s
from companion.sound.recipes.chimes import bell, horn, marimba, run
from companion.sound.recipes.signals import Samples


def _bell(_: Random) -> Samples:
    return _call(bell(26, 0.6))


def _horn(_: Random) -> Samples:
    return _call(s.mix((0, horn(0.11, 5, 5)), (0.13, horn(0.3, 10, 10))))


def _marimba(_: Random) -> Samples:
    return _call(run(lambda note: marimba(note, 0.35), (24, 21, 17, 12), 0.06))


def _slide_whistle(luck: Random) -> Samples:
    whistle = s.tone(s.line(0.36, (800, 950, 1500, 2100)), (1, 0.1, 0.1))
    breath = 0.05 * s.noise(luck, 0.36, s.band(1500, 4000))
    return 0.75 * _call(s.faded(whistle + breath, 0.005, 0.1))


def _spring(_: Random) -> Samples:
    wobble = 1 + 0.3 * s.sine(0.55, 15) * s.decay(0.55, 0.25)
    boing = s.tone(s.line(0.55, (260, 390, 440)) * wobble, (1, 0.8, 0.6, 0.4, 0.25, 0.15))
    return _call(s.faded(boing * s.decay(0.55, 0.22), 0, 0.1))


def _zap(_: Random) -> Samples:
    shot = s.tone(400 + 2600 * s.decay(0.15, 0.04, 1e-5), (1, 0, 0.3)) * s.decay(0.15, 0.08)
    shot = s.faded(shot, 0, 0.03)
    return _call(s.mix((0, shot), (0.13, shot), (0.26, shot)))


def _call(sound: Samples) -> Samples:
    return s.effect(s.driven(sound, 1.8))  # dense enough to be heard over the drums


CALLS = (_bell, _horn, _marimba, _slide_whistle, _spring, _zap)
