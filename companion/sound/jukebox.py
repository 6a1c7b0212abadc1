"""Everything the stage asks of sound. No method waits, for a card, a disk or a voice."""

import math
import threading
from collections.abc import Sequence
from pathlib import Path
from random import Random

from companion.files import BadFile
from companion.settings import Sound
from companion.sound.cache import Cache, SynthesisFailed
from companion.sound.catalogue import EFFECTS, ENDLESS, TAKES, Variety
from companion.sound.own import find_own_sounds
from companion.sound.recorded_voice import RecordedVoice
from hardware.health import Health, OnHealth
from hardware.speaker import Speaker

LOUDEST = 10
STEP_DB = 2
REFETCH_S = 1.0
RETRY_SYNTHESIS_S = 60.0

_MAKING = Health("starting", "Preparing the sounds.")


class Jukebox:
    """The health callbacks come from other threads, and only on a change."""

    def __init__(
        self, settings: Sound, cache: Path, *, on_sound_health: OnHealth, on_voice_health: OnHealth
    ) -> None:
        self._settings = settings
        self._cache = Cache(cache)
        self._speaker = Speaker(
            settings.device,
            on_health=self._take_card_health,
            on_voice_health=self._take_espeak_health,
            on_unplayable=self._replace,
        )
        self._voice = RecordedVoice(settings.voices, cache, self._take_piper_health)
        self._thread = threading.Thread(target=self._stock, name="jukebox", daemon=True)
        self._closed = threading.Event()
        self._needs_fetch = threading.Event()
        self._variety = Variety(Random())

        self._lock = threading.Lock()  # guards the shelves; never held while waiting
        self._ours: dict[str, dict[str, Path]] = {}  # by sound, then by take
        self._own: dict[str, dict[str, Path]] = {}

        self._health_lock = threading.RLock()  # never taken by the table loop once started
        self._on_sound_health = on_sound_health
        self._on_voice_health = on_voice_health
        self._card = Health("starting")
        self._synthesis = _MAKING
        self._espeak = Health("starting")
        self._piper = Health("off")
        self._own_fault: Health | None = None
        self._told: Health | None = None
        self._told_of_voice: Health | None = None
        self._has_chimed = False

    def start(self) -> None:
        self._tell()
        self._tell_of_voice()
        self._thread.start()

    def play(self, name: str) -> None:
        with self._lock:
            if takes := self._takes(name):
                self._speaker.play(self._variety.take(name, list(takes)))

    def bed(self, name: str | None, offset_s: float = 0.0) -> None:
        offset_s = offset_s if 0 < offset_s < math.inf else 0.0
        with self._lock:
            if name is not None:
                entry_s = self._variety.entry_s(name)
                offset_s += 0 if self._own.get(name) else entry_s
            self._speaker.bed(name, offset_s, endless=name in ENDLESS)

    def takes(self, name: str) -> list[Path]:
        """The WAV files that play for this sound or bed now: none if it is unknown, or not made."""
        with self._lock:
            return list(self._takes(name).values())

    def say(self, text: str, language: str) -> None:
        self._speaker.say(self._voice.phrases(text, language), language)

    def prepare_speech(self, language: str, names: Sequence[str]) -> None:
        """What a Piper voice should record ahead. The likeliest names come first."""
        self._voice.prepare(language, names)

    def set_playing(self, is_playing: bool) -> None:
        """A Piper voice is never loaded while people play."""
        self._voice.set_playing(is_playing)

    def hush(self) -> None:
        self._speaker.hush()

    def set_volume(self, level: int) -> None:
        below_full_db = STEP_DB * (LOUDEST - min(level, LOUDEST))
        self._speaker.set_gain(10 ** (-below_full_db / 20) if level > 0 else 0.0)

    def configure(self, settings: Sound) -> None:
        self._settings = settings
        self._speaker.set_device(settings.device)
        self._voice.use(settings.voices)

    def close(self) -> None:
        self._closed.set()
        self._needs_fetch.set()
        self._cache.close()
        self._voice.close()
        self._speaker.close()
        if self._thread.is_alive():
            self._thread.join(0.1)

    def _takes(self, sound: str) -> dict[str, Path]:
        return self._own.get(sound) or self._ours.get(sound, {})

    def _load(self, sound: str, takes: dict[str, Path]) -> None:
        for take, path in takes.items():
            self._speaker.load(take, path, streamed=sound not in EFFECTS)

    def _stock(self) -> None:
        self._stock_own_sounds()
        self._speaker.start()
        while not self._closed.is_set():
            self._needs_fetch.clear()
            retry_s = None
            try:
                self._cache.fetch(self._shelve)
                self._synthesis = Health("ok")
            except SynthesisFailed as error:
                why = f"The sounds cannot be made ({error}). Check the free disk space."
                self._synthesis = Health("faulty", why)
                retry_s = RETRY_SYNTHESIS_S
            self._tell()
            self._voice.start()  # only now: the sounds come first
            self._needs_fetch.wait(retry_s)
            self._closed.wait(REFETCH_S)

    def _stock_own_sounds(self) -> None:
        try:
            own = find_own_sounds(self._settings)
        except BadFile as error:
            self._own_fault = Health("faulty", str(error))
            return
        with self._lock:
            self._own = own
            for sound, takes in own.items():
                self._load(sound, takes)

    def _shelve(self, take: str, path: Path) -> None:
        sound = TAKES[take]
        with self._lock:
            is_new = self._ours.setdefault(sound, {}).get(take) != path
            self._ours[sound][take] = path
            if is_new and not self._own.get(sound):
                self._load(sound, {take: path})
        self._tell()

    def _replace(self, path: Path, why: str) -> None:
        """An owner's file that will not play gives way to ours; one of ours is made again."""
        with self._lock:
            if sound := _take_off(self._own, path):
                fault = f"{path} cannot be played ({why}). Save it again, as a 16-bit WAV."
                self._own_fault = Health("faulty", fault)
                if not self._own[sound]:
                    self._load(sound, self._ours.get(sound, {}))
            elif _take_off(self._ours, path):
                self._synthesis = _MAKING
                self._needs_fetch.set()
        self._tell()

    def _take_card_health(self, health: Health) -> None:
        self._card = health
        self._tell()

    def _take_espeak_health(self, health: Health) -> None:
        self._espeak = health
        self._tell_of_voice()

    def _take_piper_health(self, health: Health) -> None:
        self._piper = health
        self._tell_of_voice()

    def _tell_of_voice(self) -> None:
        with self._health_lock:
            has_piper = self._piper.state != "off"
            health = self._piper if has_piper and self._espeak.state == "ok" else self._espeak
            if health != self._told_of_voice and not self._closed.is_set():
                self._told_of_voice = health
                self._on_voice_health(health)

    def _tell(self) -> None:
        """Report the gravest news, and chime as soon as that is possible."""
        with self._health_lock:
            if self._closed.is_set():
                return
            has_card = self._card.state == "ok"
            if has_card and not self._has_chimed and self._takes("ready"):
                self._has_chimed = True
                self.play("ready")
            news = (self._card, self._own_fault, self._synthesis)
            health = next((one for one in news if one and one.state != "ok"), self._card)
            if health != self._told:
                self._told = health
                self._on_sound_health(health)


def _take_off(shelf: dict[str, dict[str, Path]], path: Path) -> str | None:
    """Remove this file, and name the sound that it was a take of."""
    for sound, takes in shelf.items():
        if path in takes.values():
            shelf[sound] = {take: file for take, file in takes.items() if file != path}
            return sound
    return None
