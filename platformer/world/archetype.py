"""Every setting of one kind of character."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from platformer.brain.settings.character import CharacterSettings
from platformer.look.settings import LookSettings
from platformer.settings import option


class Archetype(CharacterSettings):
    look: LookSettings = option(LookSettings(), "How it is drawn.")
    # All that it summons and that those summon, by name. The loader fills it in: no file can.
    summoned: SkipJsonSchema[dict[str, "Archetype"]] = Field(
        default={}, json_schema_extra={"typed": False}
    )
