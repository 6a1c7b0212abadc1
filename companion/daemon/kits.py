"""What the panel's routes may do with kits. After each change the table is handed them all."""

import logging
import shutil
import tempfile
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import msgspec

from companion.daemon.peripherals import Peripherals
from companion.games.kit.definition import Definition
from companion.games.options import KitEntry
from companion.host.steady_file import SteadyFile
from companion.kits import bundle, library, reader
from companion.kits.faults import Place
from companion.kits.media import SUFFIXES, Media
from companion.messages import word
from companion.sound.faults import Fault
from companion.sound.own import kit_media_folder
from companion.table.handle import Handle
from companion.table.requests import SetKits
from companion.text import Impossible, Refused

log = logging.getLogger(__name__)


class Kits:
    """Any thread but the loop's may call it."""

    def __init__(self, handle: Handle, data: Path, peripherals: Peripherals) -> None:
        self._handle = handle
        self._data = data
        self._peripherals = peripherals
        self._media = Media(kit_media_folder(data), self._keep_sound)
        self._shelf = library.Shelf(data / "kits", self._media.find)
        self._lock = threading.RLock()
        self._kits: dict[str, KitEntry] = {}
        self._in_drafts: set[str] = set()  # uploads that no saved kit names yet

    def refresh(self) -> None:
        with self._lock:
            kits = library.merged(
                library.our_kits(), self._shelf.kits(), self._in_the_owners_folder()
            )
            if kits == self._kits:
                return
            for entry in kits.values():
                if entry.fault and entry != self._kits.get(entry.id):
                    log.warning("%s", word("en", entry.fault.key, entry.fault.fields))
            self._kits = kits
            self._in_drafts -= _media_of(kits.values())
            self._handle.ask(SetKits(kits))
            self._peripherals.jukebox.reload()

    def _in_the_owners_folder(self) -> dict[str, KitEntry]:
        if (folder := self._peripherals.settings.kits.folder) is None:
            return {}

        def find(name: str, key: reader.MediaKey) -> str:
            try:
                return self._media.add(library.file_beside(Path(folder), name), key)
            except OSError:
                raise Impossible("kits.media.missing", name=name) from None

        return library.read_folder(Path(folder), "folder", find)

    def _keep_sound(self, source: Path, target: Path, name: str) -> None:
        try:
            self._peripherals.jukebox.uploads.extract(source, target, name)
        except Fault as fault:
            is_long = fault.cause == "too_long"
            raise Impossible("kits.media.long" if is_long else "kits.media.not_a_sound") from None

    def listing(self) -> list[dict[str, Any]]:
        """Those that can be played."""
        self.refresh()
        return [_summary(entry) for entry in self._kits.values() if entry.definition]

    def overview(self) -> dict[str, Any]:
        kits = self.listing()
        return {
            "kits": kits,
            "faults": msgspec.to_builtins([e.fault for e in self._kits.values() if e.fault]),
            "deleted": [_summary(e) for e in self._shelf.deleted().values() if e.definition],
            "sounds": reader.SOUNDS,
            "backgrounds": reader.BACKGROUNDS,
        }

    def content(self, kit_id: str) -> dict[str, Any]:
        kit = self._definition(kit_id)
        return {"kit": msgspec.to_builtins(kit), "edition": _edition(kit)}

    def save(self, content: Any, kit_id: str | None, edition: str | None) -> dict[str, Any]:
        """With no id it is a new kit. `edition` is that of the kit that the editor began with."""
        kit = reader.read_kit(content, self._media.find, Place())
        with self._changing():
            old = self._shelf.kits().get(kit_id or "")
            if old is None:
                return self._add(kit)
            if old.definition not in (kit, None) and _edition(old.definition) != edition:
                raise Refused("kits.refused.changed", edition=_edition(old.definition))
            self._shelf.save(old.id, kit)
        return _summary(KitEntry(old.id, "made", kit.name, kit.emoji, kit))

    def _add(self, kit: Definition) -> dict[str, Any]:
        """The same kit sent twice, as by a second tap, is kept once."""
        twins = (entry.id for entry in self._shelf.kits().values() if entry.definition == kit)
        kit_id = next(twins, None) or self._shelf.new_id(kit.name, set(self._kits))
        self._shelf.save(kit_id, kit)
        return _summary(KitEntry(kit_id, "made", kit.name, kit.emoji, kit))

    def delete(self, kit_id: str) -> None:
        with self._changing():
            if kit_id in self._shelf.kits():
                self._shelf.delete(kit_id)
            elif kit_id not in self._shelf.deleted():
                raise Refused("kits.refused.not_made_here")

    def bring_back(self, kit_id: str) -> None:
        with self._changing():
            if kit_id in self._shelf.deleted():
                self._shelf.bring_back(kit_id)
            elif kit_id not in self._shelf.kits():
                raise Refused("kits.refused.unknown")

    def export(self, kit_id: str, target: IO[bytes]) -> None:
        bundle.write_bundle(self._definition(kit_id), self._media.folder, target)

    def import_file(self, sent: IO[bytes], called: str) -> dict[str, Any]:
        with self._received(sent) as path, self._changing():
            return self._add(bundle.read_bundle(path, called, self._media))

    def add_media(self, sent: IO[bytes], use: str) -> str:
        key = next((key for key in SUFFIXES if key == use), None)
        if key is None:
            raise Impossible("refused.malformed", why=f"choose from {', '.join(SUFFIXES)}")
        with self._received(sent) as path, self._changing():
            name = self._media.add(path, key)
            self._in_drafts.add(name)
            return name

    def picture(self, name: str) -> Path:
        return self._media.folder / self._media.find(name, "picture")

    def _definition(self, kit_id: str) -> Definition:
        kit: Definition | None = self._kits[kit_id].definition if kit_id in self._kits else None
        if kit is None:
            raise Refused("kits.refused.unknown")
        return kit

    @contextmanager
    def _received(self, sent: IO[bytes]) -> Iterator[Path]:
        """On the data's disk, since the temporary folder of a Pi is its memory."""
        with _storing(), tempfile.TemporaryDirectory(dir=self._data, prefix=".kit-") as folder:
            with SteadyFile(Path(folder, "sent")) as file:
                shutil.copyfileobj(sent, file)
            self._make_room()
            yield Path(folder, "sent")

    def _make_room(self) -> None:
        """Only when it is needed, since a game that was put aside may still use an old file."""
        with self._lock:
            if self._media.is_full():
                # The shelf too, since a kit in the owner's folder may hide one of its own.
                sources = (self._kits, self._shelf.kits(), self._shelf.deleted())
                used = _media_of(entry for source in sources for entry in source.values())
                self._media.remove_all_but(used | self._in_drafts)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock, _storing():
            yield
            self.refresh()


@contextmanager
def _storing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused("refused.not_stored", why=error.strerror) from None


def _media_of(entries: Iterable[KitEntry]) -> set[str]:
    kits = (entry.definition for entry in entries if entry.definition)
    return {name for kit in kits for name in library.media_of(kit)}


def _summary(entry: KitEntry) -> dict[str, Any]:
    kit: Definition = entry.definition
    summary = {"id": entry.id, "name": kit.name, "emoji": kit.emoji, "about": kit.about}
    parts = [{"name": plan.name, "kind": plan.kind} for plan in kit.parts]
    language = "fr" if entry.id.endswith("-fr") else "en"
    ours = {"language": language} if entry.source == "ours" else {}
    return summary | {"source": entry.source, "parts": parts, **ours}


def _edition(kit: Definition) -> str:
    return f"{zlib.crc32(msgspec.json.encode(kit)):08x}"
