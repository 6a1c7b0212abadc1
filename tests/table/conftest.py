import logging

import pytest


@pytest.fixture(autouse=True)
def no_swallowed_bugs(caplog):
    """The loop logs a bug and plays on, which must not let a test pass."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, errors[0].exc_text or errors[0].message
