"""Runs the project's own test files, which are written as a designer's are."""

from pathlib import Path

import pytest

from platformer.testing.loading import find_tests
from tests.cli.running import run

ROOT = Path(__file__).resolve().parents[2]
FILES = find_tests([ROOT / "tests/designs", ROOT / "docs/examples"])


@pytest.mark.parametrize("path", FILES, ids=[it.relative_to(ROOT).as_posix() for it in FILES])
def test_it_passes(path):
    result = run("test", path, "--jobs", 1)
    assert (result.status, result.err) == (0, ""), result.out
