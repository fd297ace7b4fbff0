"""Writes files as a designer would, and reads back their mistakes."""

from pathlib import Path
from textwrap import dedent

import pytest

from platformer.content.errors import BadInput

FLAT = "grid: |\n  .P........\n  ##########\n"


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return path


def mistakes(read, *arguments):
    with pytest.raises(BadInput) as caught:
        read(*arguments)
    return [str(problem).replace("\\", "/") for problem in caught.value.problems]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
