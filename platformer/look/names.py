"""Names in asset files. Those of files have types of their own, so that a loader can find them."""

import re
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


class FileName(str):
    """A path from the file that it is typed in, until that file is loaded; then a whole path."""


class PictureName(FileName):
    pass


class SoundName(FileName):
    pass


File = Annotated[str, AfterValidator(lambda text: FileName(text))]
Picture = Annotated[str, AfterValidator(lambda text: PictureName(text))]
Sound = Annotated[str, AfterValidator(lambda text: SoundName(text))]
