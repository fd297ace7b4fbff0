"""Names in asset files. A file's name has its own type, so that a loader can find each one."""

import re
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Final, Self, cast

from pydantic import AfterValidator, ValidationInfo

from platformer.paths import beside

RESOURCE: Final = ":resources:"  # begins the name of a file that comes with arcade
DRAWN: Final = "drawn:"  # begins the name of a picture in look/drawings
MOST_ENTRIES: Final = 1000  # skins, or themes, in one file


@lru_cache(4096)  # drawing asks on every frame
def to_key(name: str) -> str:
    """The one spelling under which a name is looked up: `Wall Slide` is wall_slide."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def without_shared_words(keys: Collection[str]) -> dict[str, str]:
    """Each key, less the words that all begin with: elf_walk and elf_idle lose their elf."""
    words = [key.strip("_").split("_") for key in keys]
    while words and all(len(name) > 1 and name[0] == words[0][0] for name in words):
        words = [name[1:] for name in words]
    return dict(zip(keys, map("_".join, words), strict=True))


def _by_key(named: dict[str, Any]) -> dict[str, Any]:
    return {to_key(name): value for name, value in named.items()}


BY_KEY: Final = AfterValidator(_by_key)  # marks a group whose names are respelt by `to_key`


class FileName(str):
    """A whole path, or the name of one of arcade's resources or of a drawing."""

    @classmethod
    def located(cls, typed: str, info: ValidationInfo) -> Self:
        """A path starts from the file that it is typed in, which is the validator's context."""
        if info.context is None or typed.startswith((RESOURCE, DRAWN)):
            return cls(typed)
        ending = "/" * typed.endswith(("/", "\\"))  # which matters to a prefix
        return cls(f"{beside(cast(Path, info.context), typed.strip())}{ending}")


class PictureName(FileName):
    pass


class SoundName(FileName):
    pass


File = Annotated[str, AfterValidator(FileName.located)]
Picture = Annotated[str, AfterValidator(PictureName.located)]
Sound = Annotated[str, AfterValidator(SoundName.located)]
