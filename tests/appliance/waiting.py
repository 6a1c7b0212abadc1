import time


def until(condition, patience_s=60):
    """The condition's first true value."""
    give_up_s = time.monotonic() + patience_s
    while not (value := condition()):
        assert time.monotonic() < give_up_s, "the condition never came true"
        time.sleep(0.01)
    return value
