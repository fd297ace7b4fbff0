"""What shapes, meshes, sprites and text share: a view, and a way to hand numbers to a shader.

Each primitive is packed into bytes as it is added, and a whole list of them is drawn by one call.
Nothing is kept on the graphics card but pictures, so drawing anew for each frame is cheap.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Final, ParamSpec, TypeVar, cast

import arcade
from arcade.gl import BufferDescription
from arcade.gl.backends.opengl.buffer import OpenGLBuffer
from pyglet import gl

from platformer.units import Box

_SHADERS: Final = Path(__file__).with_name("shaders")

_Arguments = ParamSpec("_Arguments")
_Resource = TypeVar("_Resource")

_views: list[Box] = []  # the innermost last


@contextmanager
def projecting(box: Box) -> Iterator[None]:
    """Within this context, `box` fills the viewport. arcade's own cameras are left alone."""
    _views.append(box)
    try:
        yield
    finally:
        _views.pop()


def once_a_window(make: Callable[_Arguments, _Resource]) -> Callable[_Arguments, _Resource]:
    """Cache a function whose results live in the current window's OpenGL context."""

    @lru_cache(maxsize=1)
    def maker_for(_context: arcade.ArcadeContext) -> Callable[..., _Resource]:
        return cache(make)

    @wraps(make)
    def cached(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Resource:
        return maker_for(arcade.get_window().ctx)(*args, **kwargs)

    return cached


def _shader(name: str) -> str:
    return (_SHADERS / name).read_text(encoding="utf-8")


class Painter:
    """A pair of shaders, and the buffer that feeds them."""

    def __init__(
        self,
        vertex: str,
        fragment: str,
        inputs: dict[str, int],
        *,
        quads: bool = True,
        premultiplied: bool = False,
    ) -> None:
        """`inputs` are the vertex shader's, in the order packed, with their counts of floats.

        Each record is a whole quad or, if `quads` is false, one corner of a triangle.
        """
        self._context = context = arcade.get_window().ctx
        source = _shader(f"{vertex}.vert").replace("#include view.glsl", _shader("view.glsl"))
        self._program = context.program(
            vertex_shader=context.shader_inc(source), fragment_shader=_shader(f"{fragment}.frag")
        )
        self._record_size, self._quads = 4 * sum(inputs.values()), quads
        self._buffer = context.buffer(reserve=self._record_size, usage="stream")
        self._buffer_name = cast(OpenGLBuffer, self._buffer).glo
        formats = " ".join(f"{count}f" for count in inputs.values())
        self._geometry = context.geometry(
            [BufferDescription(self._buffer, formats, list(inputs), instanced=quads)],
            mode=context.TRIANGLE_STRIP if quads else context.TRIANGLES,
        )
        self._premultiplied = premultiplied
        self._uniforms: dict[str, object] = {}

    def set(self, uniform: str, value: object) -> None:
        if self._uniforms.get(uniform) != value:
            self._program[uniform] = self._uniforms[uniform] = value

    def draw(self, records: bytes) -> None:
        """arcade's wrappers would cost several times as much as the calls made directly here."""
        count = len(records) // self._record_size
        self.set("view", _views[-1] if _views else (0, 0, *self._context.window.size))
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer_name)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(records), records, gl.GL_STREAM_DRAW)
        gl.glEnable(gl.GL_BLEND)
        source = gl.GL_ONE if self._premultiplied else gl.GL_SRC_ALPHA
        gl.glBlendFunc(source, gl.GL_ONE_MINUS_SRC_ALPHA)
        vertices, instances = (4, count) if self._quads else (count, 1)
        self._geometry.render(self._program, vertices=vertices, instances=instances)
        if self._premultiplied:  # arcade expects the usual blending
            gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
