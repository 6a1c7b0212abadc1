import subprocess
import sys


def companion(*args, **options):
    command = [sys.executable, "-m", "companion", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
