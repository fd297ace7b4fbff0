"""Forgives the slips in YAML that can mean only one thing, and explains the others."""

import re
from typing import Final

import yaml

from platformer.content import limits
from platformer.content.documents.tree import Source
from platformer.content.errors import BadInput, Problem

_CONTROL: Final = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TAB_INDENT: Final = re.compile(r" *\t\s*[^\s#]")
_GRID: Final = re.compile(r"""( *)["']?grid["']?\s*:\s+\|(?=[-+]?(\s|$))""", re.IGNORECASE)
_COMMENT: Final = re.compile(
    r"\s*#+\s.*[^\W\d]{2}|\s*#[^\W\d]{3}"
)  # a comment with words in it, which cannot be a row of a grid
TOO_DEEP: Final = f"nested too deeply: the limit is {limits.NESTING} levels"
_TABS: Final = "a tab cannot indent YAML: use spaces"

_CURES: Final = {
    "mapping values are not allowed": (
        "unexpected ':'. Check the indentation, and that every key here and above is followed by "
        "': '; text that holds a colon needs quotes"
    ),
    "could not find expected ':'": "this line needs a colon and a space after its key",
    "expected ',' or '}'": "the { on line {line} needs its }, and a comma between entries",
    "expected ',' or ']'": "the [ on line {line} needs its ], and a comma between items",
    "unexpected end of stream": "the quote on line {line} is never closed",
    "unexpected document": "the quote on line {line} is never closed",
    "expected key": "this does not line up with the keys above it: check the indentation",
    "expected <block end>": "this does not line up with the lines above it: check the indentation",
    "expected '-' indicator": "this does not line up with the list above it: check the indentation",
    "expected <document start>": "this is indented less than the first line of the file",
    "cannot start any token": "text that starts with this character needs quotes",
    "escape character": "\\ is special in double quotes: use single quotes, or / in a path",
    "hexdecimal number": "\\ is special in double quotes: use single quotes, or / in a path",
    "node content": "a value is missing here, or a [ or { above is never closed",
    "tab character": _TABS,
    "nesting depth": TOO_DEEP,
}


def tidied(source: Source) -> str:
    """The text for the parser, with every key and value still at its line and column."""
    lines = []
    for number, line in enumerate(source.lines, 1):
        if found := _CONTROL.search(line):
            cause = f"the control character U+{ord(found[0]):04X} does not belong in a text file"
            raise BadInput(source.problem(cause, number, found.start() + 1))
        if _TAB_INDENT.match(line):
            raise BadInput(source.problem(_TABS, number, line.index("\t") + 1))
        lines.append(_without_odd_spaces(line))
    _pin_grid_margin(lines)
    return "\n".join(lines) + "\n"


def _without_odd_spaces(line: str) -> str:
    line = line.replace("\xa0", " ").replace("\ufeff", " ")  # as pasted from a web page
    tab = line.find("\t", len(line.rstrip(" \t")))
    if tab >= 0:
        line = line[:tab]
    comment = line.lstrip(" \t")
    if comment.startswith("#") and "\t" in line[: -len(comment)] and _COMMENT.match(comment):
        return comment
    return line


def _pin_grid_margin(lines: list[str]) -> None:
    """State the grid's margin, for a grid whose top row starts with spaces.

    YAML takes the margin from the first row. A later row of `####` that starts further left would
    silently become a comment.
    """
    for index, line in enumerate(lines):
        if header := _GRID.match(line):
            margin = _least_margin(lines[index + 1 :], len(header[1]))
            if 1 <= margin <= 9:
                lines[index] = f"{header[0]}{margin}{line[header.end() :]}"
            return


def _least_margin(lines: list[str], key_margin: int) -> int:
    margins: list[int] = []
    for line in filter(str.strip, lines):
        margin = len(line) - len(line.lstrip(" ")) - key_margin
        if margin <= 0:
            break
        if not margins or not _COMMENT.match(line):
            margins.append(margin)
    return min(margins, default=0)


def explain_syntax(error: yaml.MarkedYAMLError, source: Source) -> Problem:
    said = error.problem or ""
    start, mark = error.context_mark, error.problem_mark
    if start and (not mark or "expected ':'" in said or mark.line >= len(source.lines)):
        mark = start
    line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
    cure = next((cure for sign, cure in _CURES.items() if sign in said), f"not valid YAML: {said}")
    if line <= len(source.lines) and source.lines[line - 1].startswith("```"):
        cure = "``` marks code on a web page, and is not YAML: remove this line"
    cure = cure.replace("{line}", str(start.line + 1 if start else line))
    return source.problem(cure, min(line, len(source.lines)), column)
