"""The `platformer` command."""

import errno
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Final

import typer

from platformer import units
from platformer.cli.output import BAD_INPUT, prepare_streams, report
from platformer.content.errors import BadInput, Problem

# Each command, and the module in this package with a function of that name.
_COMMANDS: Final = {
    "play": "play",
    "edit": "play",
    "simulate": "simulate",
    "check": "check",
    "inspect": "inspect",
    "trial": "trial",
    "playtest": "playtest",
    "reach": "reach",
    "test": "test",
    "replay": "recordings",
    "explain": "recordings",
    "verify": "recordings",
    "compare": "recordings",
    "export": "export",
    "init": "init",
    "pack": "pack",
}
_INTERRUPTED: Final = 130  # exit status


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and end with SystemExit. With no command, the game starts."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or _is_flag_of_play(arguments[0]):
        arguments = ["play", *arguments]
    prepare_streams()
    try:
        try:
            with _unwinding_when_terminated():
                _app(arguments[0])(arguments, prog_name="platformer")
        finally:
            sys.stdout.flush()
    except BadInput as error:
        report(error.problems)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:  # while a command is imported; later, typer sees to it
        sys.exit(_INTERRUPTED)
    except (OSError, SystemExit) as stop:
        if _is_closed_pipe(stop) or _is_closed_pipe(stop.__context__):
            # The reader, such as `head`, has had enough. typer would exit with 1, which means more.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        if isinstance(stop, SystemExit):
            raise
        report([Problem(str(stop.filename or ""), stop.strerror or str(stop))])
        sys.exit(BAD_INPUT)


@contextmanager
def _unwinding_when_terminated() -> Iterator[None]:
    """Make `kill` or a closed terminal raise SystemExit, so that drafts go and files are closed."""
    signals = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    signals = [it for it in signals if signal.getsignal(it) is signal.SIG_DFL]  # not under nohup
    for number in signals:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in signals:
            signal.signal(number, signal.SIG_DFL)


def _is_closed_pipe(error: BaseException | None) -> bool:
    """Windows reports a closed pipe as EINVAL with no file name."""
    nameless = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (nameless and os.name == "nt")


def _is_flag_of_play(argument: str) -> bool:
    return argument.startswith("-") and argument not in ("-h", "--help", "--version")


def _app(wanted: str) -> typer.Typer:
    """The app, with just the wanted command if there is one, so that it starts quickly."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,  # plain help starts sooner, and fits a narrow terminal
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_platformer)
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:
        command = getattr(import_module(f"{__package__}.{_COMMANDS[name]}"), name)
        app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # slow to import

        build = "pure Python" if units.__file__.endswith(".py") else "compiled"
        print(f"{version('sensor-platformer')} ({build})")
        raise typer.Exit


def _platformer(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A platformer whose enemies play by the player's rules. With no command, the game starts."""
