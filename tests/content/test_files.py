import os
from pathlib import Path

import pytest

from platformer.content.files import read_text, write_atomically
from tests.content.typing_files import in_empty_folder, mistakes, write  # noqa: F401


def test_a_failed_write_leaves_the_old_file_and_no_litter(monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = write("a.yaml", b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in mistakes(write_atomically, path, b"new")[0]
    assert [(each.name, each.read_bytes()) for each in Path().iterdir()] == [("a.yaml", b"old")]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and permissions")
def test_a_write_keeps_links_and_permissions():
    path, link = write("a.yaml", b"old"), Path("link.yaml")
    path.chmod(0o640)
    link.symlink_to(path)
    write_atomically(link, b"new")
    assert (link.is_symlink(), path.read_bytes()) == (True, b"new")
    assert path.stat().st_mode & 0o777 == 0o640


def test_what_is_not_a_text_file_is_named_as_such():
    assert mistakes(read_text, Path("gone.yaml")) == ["gone.yaml: there is no such file"]
    assert "folder" in mistakes(read_text, Path())[0]
    assert "not a text file" in mistakes(read_text, write("a.yaml", b"\x89PNG\r\n\x81"))[0]
