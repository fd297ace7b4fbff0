import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from platformer.wording import listed
from platformer.world.commands import MakeNoise
from platformer.world.simulation import Simulation
from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401
from tests.helpers import level


def test_a_shortened_list_counts_the_rest():
    assert (listed("abc", 3), listed("abcde", 3)) == ("a, b, c", "a, b, c and 2 more")


def test_simulate_tells_of_a_limit_that_is_met_during_the_run(monkeypatch):
    monkeypatch.setattr("platformer.world.population.noises.MOST_TOLD", 1)
    write("config/crier.yaml", "vision: {always_aware: true}\nstates: {alert: {do: {shout: 9}}}")
    write("yard.yaml", "grid: |\n  P...c.c.c\n  #########\nlegend: {c: {enemy: crier}}")
    assert "only the nearest heard it" in run("simulate", "yard.yaml", "--ticks", 60).err


def test_noises_beyond_the_limit_give_a_warning():
    world = Simulation(level("P..\n###"))
    world.step(0, [MakeNoise(at=(1, 1), radius=3)] * 64)
    assert not world.warnings
    world.step(0, [MakeNoise(at=(1, 1), radius=3)] * 65)
    assert "were dropped" in world.warnings[0]


def test_check_says_when_there_are_too_many_exits_to_search(monkeypatch):
    monkeypatch.setattr("platformer.checking.states.MOST_EXITS", 3)
    assert "was not searched" in run("check", write("config/a.yaml", "health: 2")).err


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without asking it")
def test_a_terminated_export_leaves_no_draft():
    write("yard.yaml", "grid: |\n  P..\n  ###")
    run("simulate", "yard.yaml", "--ticks", 5, "--record", "a.rec")
    before = set(Path().iterdir())
    slowly = (
        "import time; from platformer.cli import main, export;"
        "export.trace_line = lambda *_: time.sleep(60); main(['export', 'a.rec', 'a.jsonl'])"
    )
    with subprocess.Popen([sys.executable, "-c", slowly]) as process:
        while process.poll() is None and set(Path().iterdir()) == before:
            time.sleep(0.02)
        process.terminate()
    assert (process.returncode, set(Path().iterdir())) == (143, before)
