"""System programs that some tests need."""

import shutil

import pytest


def require(program, package=None):
    """The program's path; without it the test skips, with the line that installs it."""
    path = shutil.which(program)
    if path is None:
        pytest.skip(f"needs {program}: sudo apt-get install {package or program}")
    return path
