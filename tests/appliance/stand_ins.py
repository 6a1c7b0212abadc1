"""Stand-ins for systemd and for system programs."""

import contextlib
import secrets
import socket


def only_on_path(folder, **scripts):
    """A PATH with these shell scripts and nothing else, so the real programs cannot be found."""
    programs = folder / "bin"
    programs.mkdir(exist_ok=True)
    for name, script in scripts.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    return str(programs)


@contextlib.contextmanager
def notify_socket():
    """The listening end, and the NOTIFY_SOCKET that leads to it."""
    name = f"table-companion-test-{secrets.token_hex(8)}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        systemd.settimeout(60)
        yield systemd, f"@{name}"


def free_port():
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        return spare.getsockname()[1]
