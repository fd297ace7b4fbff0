"""Names in asset files. A file's name has its own type, so that a loader can find each one."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Annotated, Final

from pydantic import AfterValidator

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


class FileName(str):
    """A path from the file that it is typed in, until that file is loaded; then a whole path."""


class PictureName(FileName):
    pass


class SoundName(FileName):
    pass


File = Annotated[str, AfterValidator(lambda text: FileName(text))]
Picture = Annotated[str, AfterValidator(lambda text: PictureName(text))]
Sound = Annotated[str, AfterValidator(lambda text: SoundName(text))]
