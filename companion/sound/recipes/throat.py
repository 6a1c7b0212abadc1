"""A voice: a buzz with many harmonics, shaped by the resonances of a moving mouth."""

from collections.abc import Sequence

import numpy as np

from companion.sound.recipes.signals import Samples, phase, samples, scaled

# The first four formants of a raised voice, in hertz.
VOWELS = {
    "a": (950, 1450, 2900, 3900),
    "æ": (850, 1850, 2950, 4100),
    "e": (620, 2200, 3000, 4200),
    "i": (420, 2700, 3400, 4400),
    "o": (560, 950, 2800, 3700),
    "u": (390, 820, 2600, 3600),
}
_FORMANT_GAINS = (1.0, 0.9, 0.7, 0.35)
_FORMANT_WIDTHS_HZ = (170, 200, 280, 350)
_HIGHEST_HZ = 7000
_MOUTH_STEP = 32  # samples; the mouth moves slowly


def resonance(hz: Samples, formants: Sequence[float | Samples]) -> Samples:
    gain = np.zeros_like(hz)
    for centre, peak, width in zip(formants, _FORMANT_GAINS, _FORMANT_WIDTHS_HZ, strict=True):
        gain += peak / (1 + ((hz - centre) / width) ** 2)
    return gain


def voiced(hz: Samples, vowels: str, tilt: float) -> Samples:
    """The mouth glides through `vowels`. `tilt` is 0 for a strained voice, 2 for a soft one."""
    pitch = hz[::_MOUTH_STEP]
    progress = np.linspace(0, len(vowels) - 1, len(pitch))
    formants = [
        samples(np.interp(progress, range(len(vowels)), path))
        for path in zip(*(VOWELS[vowel] for vowel in vowels), strict=True)
    ]
    angle = phase(hz)
    sound = np.zeros_like(hz)
    for number in range(1, int(_HIGHEST_HZ / float(np.median(pitch))) + 1):
        gain = resonance(number * pitch, formants) / number**tilt
        sound += np.repeat(gain, _MOUTH_STEP)[: len(hz)] * np.sin(number * angle)
    return scaled(sound)
