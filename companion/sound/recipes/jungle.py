"""Day and night: loops of phrases, no two alike, each ringing on into the next."""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from companion.sound.catalogue import ENTRY_S, LOOP_S
from companion.sound.recipes import animals, drums
from companion.sound.recipes import signals as s
from companion.sound.recipes.signals import Samples

DAY_BAR_S = 4 * drums.DAY_BEAT_S
DAY_PHRASE_S = 4 * DAY_BAR_S
NIGHT_BAR_S = 4 * drums.NIGHT_BEAT_S
NIGHT_PHRASE_S = 2 * NIGHT_BAR_S
OVERHANG_S = 2.2  # for the last stroke or call of a phrase to finish in
ECHO_S = 1.6
BLEND_S = 1.0

DEMO_PART_S = 7.5
DEMO_SCREAM_S = 26.0

Phrase = Callable[[int], Samples]


def day() -> Iterator[Samples]:
    return _loop(_day_phrase, DAY_PHRASE_S)


def night() -> Iterator[Samples]:
    return _loop(_night_phrase, NIGHT_PHRASE_S)


def demonstration(scream: Samples) -> Iterator[Samples]:
    """Day, night, day, night, and a scream."""
    for entry in (0, 1):
        first = round(entry * ENTRY_S / DAY_PHRASE_S)
        yield _excerpt(s.mix((0, _day_phrase(first)), (DAY_PHRASE_S, _day_phrase(first + 1))))
        dark = _excerpt(_night_phrase(round(entry * ENTRY_S / NIGHT_PHRASE_S)))
        if entry == 1:
            s.add(dark, scream, DEMO_SCREAM_S - 3 * DEMO_PART_S)
            dark = s.faded(dark, 0, 1.0)
        yield dark


def _excerpt(sound: Samples) -> Samples:
    return s.faded(_limited(sound[: s.count(DEMO_PART_S)]), 0.002, 0.03)


def _loop(phrase: Phrase, phrase_s: float) -> Iterator[Samples]:
    """The last phrase rings on into the first, so the seam is like any other join."""
    phrases, length = round(LOOP_S / phrase_s), s.count(phrase_s)
    ringing = phrase(phrases - 1)[length:]
    for number in range(phrases):
        sound = phrase(number)
        s.add(sound, ringing)
        yield _limited(sound[:length])
        ringing = sound[length:]


def _limited(sound: Samples) -> Samples:
    return s.samples(s.BED_PEAK * np.tanh(sound / s.BED_PEAK))


def _day_phrase(number: int) -> Samples:
    luck = Random(f"day {number}")
    near, far = s.silence(DAY_PHRASE_S + OVERHANG_S), s.silence(DAY_PHRASE_S + OVERHANG_S)
    beat_s = drums.DAY_BEAT_S
    # Players keep a groove for two phrases, and answer it with a fill.
    groove = Random(f"groove {number // 2}")
    djembe = drums.DJEMBE[number // 2 % len(drums.DJEMBE)]
    drums.play(near, luck, 3 * djembe + luck.choice(drums.FILLS), beat_s)
    drums.play(near, luck, 3 * groove.choice(drums.CONGAS), beat_s)
    drums.play(near, luck, 2 * groove.choice(drums.TIMELINES), beat_s)
    drums.play(near, luck, 4 * drums.SHAKER, beat_s)
    if number % 3:
        solo = "".join(luck.choices(drums.BONGOS, k=8))
        drums.play(near, luck, solo, beat_s, at_s=DAY_BAR_S)

    s.add(far, animals.songbird(luck), 0.05, 0.24)
    for at_s in (1.0, 2.2, 3.4, 4.6, 5.4):
        call = luck.choice(animals.BY_DAY)(luck)
        s.add(far, call, at_s + luck.uniform(0, 0.8), luck.uniform(0.07, 0.2))
    if number % 3 == 0:
        s.add(far, animals.monkey(luck), luck.uniform(1.2, 4), 0.5)
    cicadas = s.noise(luck, DAY_PHRASE_S + BLEND_S, s.band(5500, 7000))
    cicadas *= 1 + 0.6 * s.wander(luck, DAY_PHRASE_S + BLEND_S, 0.6)
    s.add(near, _blended(cicadas), gain=0.005)
    return 0.21 * _among_trees(near, far, wetness=0.22)


def _night_phrase(number: int) -> Samples:
    luck = Random(f"night {number}")
    near, far = s.silence(NIGHT_PHRASE_S + OVERHANG_S), s.silence(NIGHT_PHRASE_S + OVERHANG_S)
    beat_s = drums.NIGHT_BEAT_S
    drums.play(near, luck, "".join(luck.choices(drums.GREAT_DRUM, k=2)), beat_s)
    drums.play(far, luck, "".join(luck.choices(drums.LOG, k=2)), beat_s)

    is_entry = number * NIGHT_PHRASE_S % ENTRY_S == 0
    if is_entry or luck.random() < 0.5:
        s.add(far, animals.owl(luck), 0.3 if is_entry else luck.uniform(0.5, 6), 0.3)
    for at_s in (1.2, 3.6, 5.8):
        call = luck.choice(animals.BY_NIGHT)(luck)
        s.add(far, call, at_s + luck.uniform(0, 1.6), luck.uniform(0.34, 0.52))
    air_s = NIGHT_PHRASE_S + BLEND_S
    wind = s.noise(luck, air_s, s.band(120, 500)) * (1 + 0.5 * s.wander(luck, air_s, 0.4))
    s.add(near, _blended(0.3 * animals.crickets(luck, air_s) + 0.012 * wind))
    return 0.205 * _among_trees(near, far, wetness=0.4)


def _blended(air: Samples) -> Samples:
    """Fades at equal power, so that the air of one phrase passes unnoticed into the next."""
    return s.samples(air * np.sqrt(s.faded(np.ones_like(air), BLEND_S, BLEND_S)))


def _among_trees(near: Samples, far: Samples, wetness: float) -> Samples:
    near, far = s.faded(near, 0, 0.2), s.faded(far, 0, 0.2)
    heard = s.echo(wetness * near + 0.7 * far, ECHO_S)
    s.add(heard, near + far)
    return heard
