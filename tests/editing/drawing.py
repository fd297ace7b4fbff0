"""Using the editor's brushes without its window."""

from textwrap import dedent

from platformer.content.load import NO_OPTIONS
from platformer.editing.brushes import ERASE, MOVE, brushes_for
from platformer.editing.draft import Draft
from platformer.editing.objects import object_at, object_in
from platformer.editing.strokes import Stroke


def opened(tmp_path, text, name="level.yaml"):
    path = tmp_path / name
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return Draft(path, NO_OPTIONS)


def every_brush(draft):
    return [
        it
        for group in brushes_for(draft.level, draft.loaded.level.items, ["grunt", "bat"]).values()
        for it in group
    ]


def drag(draft, name, *points, shift=False):
    """With the brush of this name, or of this kind of terrain."""
    brush = next(it for it in (ERASE, MOVE, *every_brush(draft)) if name in (it.key, it.name))
    stroke = Stroke(draft.level, brush, points[0], shift)
    for point in points[1:]:
        stroke.extend(point)
    draft.change(stroke.result())


def act(draft, change, point):
    level = draft.level
    if it := object_at(level, point) or object_in(level, (int(point[0]), int(point[1]))):
        draft.change(change(level, it))


def changed_lines(before, after):
    """Those that went, and those that came."""
    old, new = before.splitlines(), after.splitlines()
    return [it for it in old if it not in new], [it for it in new if it not in old]
