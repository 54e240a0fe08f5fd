import argparse
import random
import tempfile
import time
from itertools import count
from pathlib import Path

from fuzz.runner import Tally, run_batch
from fuzz.targets import TARGETS

_BATCH = 100
_MAX_SECONDS_AN_INPUT = 2


def main() -> int:
    parser = argparse.ArgumentParser(prog="make fuzz", description="Fuzzes the readers.")
    parser.add_argument("--only", action="append", choices=list(TARGETS), help="default: all")
    parser.add_argument("--seconds", type=float, default=15, help="for each reader")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    print(f"Seed {options.seed}")
    failed = False
    for name in options.only or TARGETS:
        tally, end = Tally(), time.monotonic() + options.seconds
        for number in count(options.seed * 10**6):
            run_batch(TARGETS[name], tally, number, _BATCH, _MAX_SECONDS_AN_INPUT)
            if time.monotonic() > end:
                break
        counts = f"{tally.accepted:,} accepted, {tally.refused:,} refused"
        print(f"{name}: {counts}, {len(tally.finds)} faults", flush=True)
        for place, (value, details) in tally.finds.items():
            failed = True
            folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
            for file, content in (value if isinstance(value, dict) else {"list": value}).items():
                (folder / file).write_bytes(content)
            print(f"\n{place}. The input is in {folder}\n{details}")
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
