"""The little that shapes and meshes need from OpenGL."""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Final, ParamSpec, TypeVar

import arcade
from arcade.gl import Program

_SHADERS: Final = Path(__file__).with_name("shaders")

_Arguments = ParamSpec("_Arguments")
_Resource = TypeVar("_Resource")


def once_a_window(make: Callable[_Arguments, _Resource]) -> Callable[_Arguments, _Resource]:
    """Cache a function whose results live in the current window's OpenGL context."""

    @lru_cache(maxsize=1)
    def maker_for(_context: arcade.ArcadeContext) -> Callable[..., _Resource]:
        return cache(make)

    @wraps(make)
    def cached(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Resource:
        return maker_for(arcade.get_window().ctx)(*args, **kwargs)

    return cached


@once_a_window
def program(name: str) -> Program:
    return arcade.get_window().ctx.load_program(
        vertex_shader=_SHADERS / f"{name}.vert", fragment_shader=_SHADERS / f"{name}.frag"
    )
