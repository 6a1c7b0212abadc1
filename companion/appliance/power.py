"""Powers the Pi off. systemctl asks logind, and the installer's polkit rule lets it say yes."""

import subprocess

_PATIENCE_S = 20


def power_off() -> str | None:
    """Blocks until logind has answered. Returns why it failed, or None if the Pi is going down."""
    try:
        answer = subprocess.run(
            ["systemctl", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_S,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return f"systemctl did not answer within {_PATIENCE_S} s"
    except OSError as error:
        return f"systemctl could not be run ({error.strerror})"
    if answer.returncode == 0:
        return None
    return " ".join(answer.stderr.split()) or f"systemctl ended with status {answer.returncode}"
