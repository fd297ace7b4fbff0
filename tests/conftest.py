"""A user folder and a window for tests, so that none touches the user's own."""

import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import chain
from pathlib import Path

import pytest

from platformer.ui.launch import has_display

# Containers often forbid cached bytecode, and then each process that a test starts compiles
# the game and its libraries again, which takes longer than most tests do.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

os.environ["PLATFORMER_SILENT"] = "1"
os.environ["PYGLET_AUDIO"] = "silent"  # read once, when pyglet is imported
PATIENCE = 60  # seconds; only a failing test waits this long


def until(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(0.002)
    return result


def missing(what):
    """Skip a test that cannot run here, except under CI, which must have all that tests need."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def pytest_collection_finish():
    gc.freeze()


def pytest_terminal_summary(terminalreporter, config):
    """`--durations N` also adds up each file, since many quick tests can make a slow one."""
    if most := config.getoption("durations"):
        seconds = Counter()
        for report in chain.from_iterable(terminalreporter.stats.values()):
            if isinstance(report, pytest.TestReport):
                seconds[report.location[0]] += report.duration
        terminalreporter.section(f"slowest {most} files, of {seconds.total():.0f}s in all")
        for file, total in seconds.most_common(most):
            terminalreporter.line(f"{total:.2f}s {file}")


@pytest.fixture(autouse=True)
def seldom_collect():
    """Fewer, longer pauses make the suite quicker. Opening a window asks for short ones."""
    gc.set_threshold(50_000, 10, 10)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def user_home(homes, monkeypatch):
    # Not `mktemp`, which looks through all the earlier tests' folders for a free number.
    home = Path(tempfile.mkdtemp(prefix="home", dir=homes))
    monkeypatch.setenv("PLATFORMER_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def virtual_display():
    """The name of a private X server, or None without Xvfb. Keys sent to it go nowhere else."""
    if sys.platform != "linux" or not shutil.which("Xvfb"):
        yield None
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        number = server.stdout.readline().strip()
        try:
            with pytest.MonkeyPatch.context() as patch:
                if number:
                    patch.setenv("DISPLAY", f":{number}")
                yield f":{number}" if number else None
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def display(virtual_display):
    if not has_display():
        missing("a display, or Xvfb to make one")
    return os.environ.get("DISPLAY", "")


@pytest.fixture(scope="session")
def shared_window(display, tmp_path_factory):
    from platformer.content.errors import BadInput
    from platformer.ui.launch import open_window

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLATFORMER_HOME", str(tmp_path_factory.mktemp("home")))
        try:
            window = open_window()
        except BadInput as error:
            missing(f"OpenGL: {error}")
    yield window
    window.close()


@pytest.fixture
def window(shared_window, user_home):
    """The one window, at 1280 by 720, as a new user would find it."""
    import arcade

    from platformer.ui.app.window import KeyedView
    from platformer.ui.app.workspace import Workspace

    window = shared_window
    window.switch_to()
    arcade.set_window(window)
    if window.size != (1280, 720):
        window.set_size(1280, 720)
    window.dispatch_events()
    window.show_view(KeyedView(window))
    window.load_user_files()
    yield window
    window.show_view(KeyedView(window))
    window.on_deactivate()
    window.go_home = None
    window.workspace, window.cursor = Workspace(), (640, 360)
    window.toasts.showing.clear()


@pytest.fixture
def xdotool(virtual_display):
    if not (virtual_display and shutil.which("xdotool")):
        missing("Xvfb and xdotool")

    def send(*arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE).stdout

    return send


def pytest_addoption(parser):
    parser.addoption("--all-courses", action="store_true", help="not only every fourth")


@pytest.fixture
def some_of(request):
    """Thins a folder's courses, of which there are hundreds, unless all are asked for."""
    return lambda paths: sorted(paths)[:: 1 if request.config.getoption("all_courses") else 4]
