"""A kit as one file: a zip of its TOML, its pictures and its sounds."""

import shutil
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from companion.games.kit.definition import Definition
from companion.host.steady_file import SteadyFile
from companion.kits.faults import Place
from companion.kits.library import as_toml, media_of
from companion.kits.media import LARGEST_FILE_MIB, ROOM_MIB, Media
from companion.kits.reader import MediaKey, read_kit_file
from companion.text import Impossible


def write_bundle(kit: Definition, media: Path, target: IO[bytes]) -> None:
    with zipfile.ZipFile(target, "w") as bundle:
        bundle.writestr("kit.toml", as_toml(kit))
        for name in sorted(media_of(kit)):
            bundle.write(media / name, name)


def read_bundle(path: Path, called: str, media: Media) -> Definition:
    """Also takes a bare TOML file. It unpacks beside `path`, and the caller clears up."""
    if not zipfile.is_zipfile(path):
        return read_kit_file(path, media.find, called)
    try:
        with zipfile.ZipFile(path) as bundle:
            return _read_zip(bundle, path.with_name("member"), called, media)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        RuntimeError,
        ValueError,
    ):
        raise Place(called).fault("damaged") from None


def _read_zip(bundle: zipfile.ZipFile, scratch: Path, called: str, media: Media) -> Definition:
    """A Mac or Windows that zips it again puts a folder round it, and adds hidden files."""
    members = {PurePosixPath(info.filename.replace("\\", "/")): info for info in bundle.infolist()}
    kits = [at for at in members if at.suffix.lower() == ".toml" and not at.name.startswith(".")]
    if len(kits) != 1:
        raise Place(called).fault("not_a_kit")
    if sum(info.file_size for info in members.values()) > ROOM_MIB * 2**20:
        raise Impossible("kits.media.large", most=ROOM_MIB)
    stored: dict[tuple[str, MediaKey], str] = {}

    def unpack(info: zipfile.ZipInfo) -> Path:
        if info.file_size > LARGEST_FILE_MIB * 2**20:
            raise Impossible("kits.media.large", most=LARGEST_FILE_MIB)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Place(called).fault("damaged")  # the others unpack in memory, without a bound
        with bundle.open(info) as source, SteadyFile(scratch) as target:
            shutil.copyfileobj(source, target)
        return scratch

    def find(name: str, key: MediaKey) -> str:
        if (info := members.get(kits[0].parent / name)) is None:
            raise Impossible("kits.media.missing", name=name)
        if (name, key) not in stored:
            stored[name, key] = media.add(unpack(info), key)
        return stored[name, key]

    return read_kit_file(unpack(members[kits[0]]), find, called)
