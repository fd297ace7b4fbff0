"""Run the benchmarks: `uv run -m tests.benchmarks`, or name some of them after it.

With `--write`, their figures replace those in docs/performance.md.
"""

import re
import subprocess
import sys
from pathlib import Path

NAMES = (
    "controller",
    "crowds",
    "teams",
    "planners",
    "playtests",
    "endurance",
    "recording",
    "snapshots",
    "anywhere",
    "drawing",
    "library",
)
PAGE = Path(__file__).parents[2] / "docs" / "performance.md"


def write(name, figures):
    """Replace what stands between a benchmark's two comments, if the page has them."""
    block = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    text = PAGE.read_text(encoding="utf-8")
    text = block.sub(lambda it: f"{it[1]}{figures.strip()}\n{it[2]}", text)
    PAGE.write_text(text, encoding="utf-8", newline="\n")


chosen = [it for it in sys.argv[1:] if it != "--write"] or NAMES
if not set(chosen) <= set(NAMES):
    sys.exit(f"Choose from: {', '.join(NAMES)}")
for name in chosen:
    print(f"\n== {name}", flush=True)
    # Each in a process of its own, so that one's heap and window do not weigh on the next.
    command = [sys.executable, "-m", f"tests.benchmarks.{name}"]
    figures = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    print(figures, end="")
    if "--write" in sys.argv:
        write(name, figures)
