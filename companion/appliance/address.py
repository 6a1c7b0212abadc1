"""Where phones find the panel. Read from this machine's interfaces: no packet is sent."""

import contextlib
import fcntl
import io
import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_EVERY_INTERFACE = ("", "0.0.0.0", "::", "*")
_GET_FLAGS, _GET_ADDRESS = (
    (0xC0206911, 0xC0206921) if sys.platform == "darwin" else (0x8913, 0x8915)
)
_UP_AND_RUNNING = 0x1 | 0x40
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "tap", "wg", "tailscale")


class Interface(NamedTuple):
    name: str
    address: str
    has_default_route: bool = False


def panel_address(host: str, port: int) -> str:
    """The address to give a phone, for a server that listens on `host`."""
    if host in _EVERY_INTERFACE:
        host = nearest_to_phones(_interfaces())
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def nearest_to_phones(interfaces: Iterable[Interface]) -> str:
    """Phones are on Wi-Fi, so it comes first: as a hotspot it has no default route."""

    def remoteness(interface: Interface) -> tuple[bool, ...]:
        return (
            interface.address.startswith("127."),
            interface.name.startswith(_VIRTUAL),
            interface.address.startswith("169.254."),
            not interface.name.startswith("wl"),
            not interface.has_default_route,
        )

    return min(interfaces, key=remoteness, default=Interface("lo", "127.0.0.1")).address


def print_invitation(url: str) -> None:
    import segno

    drawing = io.StringIO()
    has_blocks = "utf" in (sys.stdout.encoding or "").lower()
    segno.make_qr(url, error="l").terminal(drawing, compact=has_blocks, border=2)
    rows = drawing.getvalue().splitlines()
    if has_blocks and sys.stdout.isatty():
        # The blocks draw the light squares, so a light theme would show a negative.
        rows = [f"\x1b[97;40m{row}\x1b[0m" for row in rows]
    print(f"The panel is at {url}", *rows, sep="\n", flush=True)


def _interfaces() -> list[Interface]:
    routed = set(_with_default_route())
    found = []
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in socket.if_nameindex():
            request = struct.pack("40s", name.encode())
            with contextlib.suppress(OSError):  # it has no IPv4 address
                (flags,) = struct.unpack_from("H", fcntl.ioctl(probe, _GET_FLAGS, request), 16)
                address = socket.inet_ntoa(fcntl.ioctl(probe, _GET_ADDRESS, request)[20:24])
                if flags & _UP_AND_RUNNING == _UP_AND_RUNNING:
                    found.append(Interface(name, address, name in routed))
    return found


def _with_default_route() -> Iterator[str]:
    with contextlib.suppress(OSError):
        for route in Path("/proc/net/route").read_text().splitlines():
            name, destination, *_ = route.split()
            if destination == "00000000":
                yield name
