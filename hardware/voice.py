"""Speech from espeak-ng, as WAV bytes for the mixer."""

import io
import re
import shutil
import subprocess
import sys
import wave

from hardware.child import NO_WINDOW
from hardware.health import Health, OnHealth

PROGRAM = "espeak-ng"
WORDS_PER_MINUTE = 160
LONGEST_S = 40

_VOICES = {"en": "en-gb", "fr": "fr-fr"}
_INSTALL = {"win32": "winget install eSpeak-NG.eSpeak-NG", "darwin": f"brew install {PROGRAM}"}.get(
    sys.platform, f"sudo apt-get install {PROGRAM}"
)
_MISSING = Health.of("missing", "voice.missing", command=_INSTALL)


def plain_words(text: str) -> str:
    """Between [[ and ]] espeak-ng reads phonemes, and after a control character, commands."""
    return re.sub(r"[\[\]\x00-\x1f]", " ", text).strip()


class Voice:
    def __init__(self, on_health: OnHealth) -> None:
        self._on_health = on_health
        self._speaking: subprocess.Popen[bytes] | None = None
        on_health(Health("ok") if shutil.which(PROGRAM) else _MISSING)

    def speak(self, text: str, language: str) -> bytes | None:
        """Waits until the speech is whole, or until another thread calls `hush`."""
        if not (words := plain_words(text)):
            return None
        options = ["-v", _VOICES.get(language, _VOICES["en"]), "-s", str(WORDS_PER_MINUTE)]
        try:
            with subprocess.Popen(
                [PROGRAM, *options, "-b", "1", "-z", "--stdin", "--stdout"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=NO_WINDOW,
            ) as speaking:
                self._speaking = speaking
                piped, _ = speaking.communicate(f"{words}\n".encode())
        except OSError:
            self._on_health(_MISSING)
            return None
        if self._speaking is not speaking:
            return None
        status = speaking.returncode
        speech = _with_true_length(piped) if status == 0 else None
        broken = Health.of("faulty", "voice.broken", program=PROGRAM, status=status)
        self._on_health(Health("ok") if speech else broken)
        return speech

    def hush(self) -> None:
        speaking, self._speaking = self._speaking, None
        if speaking is not None:
            speaking.kill()


def _with_true_length(piped: bytes) -> bytes | None:
    """A WAV written to a pipe claims to be 2 GiB long."""
    speech = io.BytesIO()
    try:
        with wave.open(io.BytesIO(piped)) as reader, wave.open(speech, "wb") as writer:
            writer.setparams(reader.getparams())
            writer.writeframes(reader.readframes(LONGEST_S * reader.getframerate()))
    except (wave.Error, EOFError):
        return None
    return speech.getvalue()
