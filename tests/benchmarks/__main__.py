"""Run the benchmarks: `uv run -m tests.benchmarks`, or name some of them after it."""

import subprocess
import sys

NAMES = (
    "controller",
    "crowds",
    "teams",
    "planners",
    "endurance",
    "recording",
    "snapshots",
    "anywhere",
    "drawing",
    "library",
)

chosen = sys.argv[1:] or NAMES
if not set(chosen) <= set(NAMES):
    sys.exit(f"Choose from: {', '.join(NAMES)}")
for name in chosen:
    print(f"\n== {name}", flush=True)
    # Each in a process of its own, so that one's heap and window do not weigh on the next.
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=False).returncode:
        sys.exit(1)
