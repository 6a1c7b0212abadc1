"""Write the solver's answers into the package: `python -m tests.games.power2.solve_ahead`."""

import json
from pathlib import Path

import msgspec

from companion.games import power2
from companion.games.power2.scoring import ROLES
from companion.games.power2.solver import Solver

DATA = Path(power2.__file__).parent / "data"


def main():
    for variant in ROLES:
        solved = msgspec.to_builtins(Solver(variant).solve_ahead())
        file = DATA / f"{variant}.json"
        file.write_text(json.dumps(solved, separators=(",", ":")) + "\n")
        print(f"Wrote {file}")


if __name__ == "__main__":
    main()
