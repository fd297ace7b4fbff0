import pytest

from tests.cli.running import run
from tests.content.typing_files import in_empty_folder, write  # noqa: F401


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.py", "x = 1\ny = x / 0\n", "a.py:2:1: the plug-in failed: ZeroDivisionError"),
        ("a.py", "\n\ndef f(:\n", "a.py:3:1: the plug-in failed: SyntaxError"),
        ("a.py", "raise SystemExit(0)", "a.py:1:1: the plug-in failed: SystemExit"),
        ("a.yaml", "health: 1", "a.yaml: a plug-in is a Python file"),
        ("a.py", None, "a.py: there is no such plug-in file"),
    ],
)
def test_a_plug_in_that_does_not_load_is_named_with_its_line(name, text, message):
    if text:
        write(name, text)
    result = run("inspect", "grunt", "--plugin", name)
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith(message)
