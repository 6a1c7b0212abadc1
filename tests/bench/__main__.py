"""`make bench`, or `make bench ARGS="press idle"` for some. The soaks run only when named."""

import sys

from tests.bench import measures, soak

USUAL = "press slap phones scream start memory idle headless stored flood"
BENCHMARKS = {name: getattr(measures, name) for name in USUAL.split()}
BENCHMARKS |= {
    "soak-simulated": soak.soak_simulated,
    "soak-weekend": soak.soak_weekend,
    "soak-real": soak.soak_real,
}

names = sys.argv[1:] or USUAL.split()
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"No benchmark {', '.join(unknown)}: choose from {', '.join(BENCHMARKS)}")
for name in names:
    for what, figure, is_met in BENCHMARKS[name]():
        print(f"{'met ' if is_met else 'MISS'}  {what}: {figure}", flush=True)
