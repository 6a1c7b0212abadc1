"""The owner's own sounds: a folder of files named like ours, and a recording of a mission."""

import re
import stat
from pathlib import Path

from companion.files import BadFile
from companion.settings import Sound
from companion.sound.catalogue import BEDS, EFFECTS, RECORDING

FORMATS = (".wav", ".ogg", ".mp3", ".flac")
MOST_EFFECT_BYTES = 4 * 1024 * 1024

_OTHER_FORMATS = (".aac", ".aif", ".aiff", ".caf", ".cda", ".m4a", ".mp4", ".oga", ".opus", ".wma")
_OPENINGS = re.compile(rb"RIFF....WAVE|OggS|fLaC|ID3|\x00*\xff[\xe0-\xff]", re.DOTALL)
_CONVERT = "convert it to WAV, OGG, MP3 or FLAC"


def check_own_sounds(settings: Sound) -> None:
    """Raises BadFile. What only decoding can reveal is reported later, as the sound's health."""
    find_own_sounds(settings)


def find_own_sounds(settings: Sound) -> dict[str, dict[str, Path]]:
    """The files by sound, then by take."""
    found: dict[str, dict[str, Path]] = {}
    if settings.recording is not None:
        _check_audio(Path(settings.recording))
        found[RECORDING] = {RECORDING: Path(settings.recording)}
    for file in _sound_files(settings):
        take = _take_name(file)
        sound = _sound_of(take, file)
        size = _check_audio(file)
        if sound in EFFECTS and size > MOST_EFFECT_BYTES:
            raise BadFile(file, "is larger than 4 MiB, too long for an effect; shorten it")
        if twin := found.setdefault(sound, {}).get(take):
            raise BadFile(file, f"is the same sound as {twin.name}; keep one of them")
        found[sound][take] = file
    return found


def _sound_files(settings: Sound) -> list[Path]:
    """Notes, covers, hidden files and the recording may share the folder."""
    if settings.folder is None:
        return []
    try:
        files = sorted(Path(settings.folder).iterdir())
    except (OSError, ValueError) as error:
        why = f"cannot be read as a folder ({_reason(error)}); correct sound.folder"
        raise BadFile(settings.folder, why) from None
    recording = Path(settings.recording).resolve() if settings.recording else None
    return [
        file
        for file in files
        if file.suffix.lower() in (*FORMATS, *_OTHER_FORMATS)
        and not file.name.startswith(".")
        and file.parent.resolve() / file.name != recording
    ]


def _take_name(file: Path) -> str:
    """`Scream_02.WAV` is the take `scream-2`."""
    words = re.findall(r"[0-9]+|[^\W\d_]+", file.stem.lower())
    return "-".join(word.lstrip("0") or "0" for word in words)


def _sound_of(take: str, file: Path) -> str:
    if take in (*EFFECTS, *BEDS):
        return take
    if (sound := re.sub(r"-[1-9]$", "", take)) in EFFECTS:
        return sound
    from difflib import get_close_matches

    close = get_close_matches(take, (*EFFECTS, *BEDS), n=1)
    names = close[0] if close else f"one of {', '.join((*EFFECTS, *BEDS))}"
    raise BadFile(file, f"is not the name of a sound; name it {names}, or move it away")


def _check_audio(file: Path) -> int:
    """Returns its size in bytes."""
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BadFile(file, "is not a file; name a WAV, OGG, MP3 or FLAC file")
        with file.open("rb") as reader:
            opening = reader.read(4096)
    except (OSError, ValueError) as error:
        raise BadFile(file, f"cannot be read ({_reason(error)}); check the path") from None
    if file.suffix.lower() not in FORMATS:
        raise BadFile(file, f"is not in a supported format; {_CONVERT}")
    if not _OPENINGS.match(opening):
        raise BadFile(file, f"does not hold the sound that its name suggests; {_CONVERT}")
    return status.st_size


def _reason(error: OSError | ValueError) -> str:
    return str(error.strerror if isinstance(error, OSError) else error)
