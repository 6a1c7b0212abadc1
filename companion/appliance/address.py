"""Where phones find the panel. Read from this machine's interfaces: no packet is sent."""

import contextlib
import io
import os
import re
import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

EVERY_INTERFACE = ("", "0.0.0.0", "::", "*")
_GET_FLAGS, _GET_ADDRESS = 0x8913, 0x8915
_UP_AND_RUNNING = 0x1 | 0x40
# Linux and macOS give an interface a short name, and Windows its maker's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vmenet|tun|utun|tap|wg|zt)"
    r"|virtual|vpn|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


class Interface(NamedTuple):
    name: str
    address: str
    has_default_route: bool = False


def panel_address(host: str, port: int) -> str:
    """The address to give a phone, for a server that listens on `host`."""
    if host in EVERY_INTERFACE:
        host = nearest_to_phones(interfaces())
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def nearest_to_phones(candidates: Iterable[Interface]) -> str:
    """Phones are on Wi-Fi, so it comes first: as a hotspot it has no default route."""

    def remoteness(interface: Interface) -> tuple[bool, ...]:
        return (
            interface.address.startswith("127."),
            bool(_VIRTUAL.search(interface.name)),
            interface.address.startswith("169.254."),
            not _WIRELESS.search(interface.name),
            not interface.has_default_route,
        )

    return min(candidates, key=remoteness, default=Interface("lo", "127.0.0.1")).address


def print_invitation(url: str) -> None:
    if _output_is_the_journal():
        # Logs are kept, and pasted into forums. The QR code is the key too.
        address = url.partition("?")[0]
        print(f"The panel is at {address}; for its key: sudo companion doctor --invite", flush=True)
        return

    import segno

    drawing = io.StringIO()
    has_blocks = "utf" in (sys.stdout.encoding or "").lower()
    segno.make_qr(url, error="l").terminal(drawing, compact=has_blocks, border=2)
    rows = drawing.getvalue().splitlines()
    if has_blocks and sys.stdout.isatty() and sys.platform != "win32":
        # The blocks draw the light squares, so a light theme would show a negative. Windows'
        # older console is dark, and would print these codes as they are.
        rows = [f"\x1b[97;40m{row}\x1b[0m" for row in rows]
    print(f"The panel is at {url}", *rows, sep="\n", flush=True)


def _output_is_the_journal() -> bool:
    """The variable alone proves nothing: a desktop's terminal may have inherited it."""
    with contextlib.suppress(OSError, ValueError):
        output = os.fstat(sys.stdout.fileno())
        return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
    return False


def interfaces() -> list[Interface]:
    """Those that have an IPv4 address."""
    found: list[Interface] = []
    with contextlib.suppress(OSError):
        found.extend(_interfaces())
    return found


if sys.platform == "linux":
    import fcntl

    def _interfaces() -> Iterator[Interface]:
        """Only those that are up, which ifaddr does not tell: a dead hotspot keeps its address."""
        routed = set(_with_default_route())
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            for _, name in socket.if_nameindex():
                request = struct.pack("40s", name.encode())
                with contextlib.suppress(OSError):  # it has no IPv4 address
                    (flags,) = struct.unpack_from("H", fcntl.ioctl(probe, _GET_FLAGS, request), 16)
                    address = socket.inet_ntoa(fcntl.ioctl(probe, _GET_ADDRESS, request)[20:24])
                    if flags & _UP_AND_RUNNING == _UP_AND_RUNNING:
                        yield Interface(name, address, name in routed)

else:

    def _interfaces() -> Iterator[Interface]:
        import ifaddr

        for adapter in ifaddr.get_adapters():
            for ip in adapter.ips:
                if isinstance(ip.ip, str):
                    yield Interface(adapter.nice_name, ip.ip)


def _with_default_route() -> Iterator[str]:
    with contextlib.suppress(OSError):
        for route in Path("/proc/net/route").read_text().splitlines():
            name, destination, *_ = route.split()
            if destination == "00000000":
                yield name
