"""An LDtk project's tilesets: the picture of each tile, and what its tags say of it."""

from collections import defaultdict
from pathlib import Path
from typing import Final

from platformer.content.errors import Problem
from platformer.content.files import is_file, shown
from platformer.content.maps.document import Picture, Tile
from platformer.content.maps.formats.files import locate
from platformer.content.maps.formats.ldtk import schema

_ASEPRITE: Final = (".ase", ".aseprite")
_LONGEST_WORD: Final = 40  # characters: longer custom data is no name for a tile


class Tilesets:
    def __init__(self, project: schema.Project, path: Path) -> None:
        self.notices: list[Problem] = []
        self._path = path
        self._specs: dict[int | None, schema.Tileset] = {it.uid: it for it in project.defs.tilesets}
        self._images: dict[int, Path | None] = {}
        self._tiles: dict[tuple[int | None, tuple[int, int]], Tile] = {}
        self._classes: dict[tuple[int | None, int], list[str]] = defaultdict(list)
        for spec in project.defs.tilesets:
            for tag in spec.enum_tags:
                for number in tag.tile_ids:
                    self._classes[spec.uid, number].append(tag.enum_value_id)
            for custom in spec.custom_data:
                if len(custom.data) <= _LONGEST_WORD and custom.data.strip().isidentifier():
                    self._classes[spec.uid, custom.tile_id].append(custom.data)

    def tile_size(self, layer: schema.LayerInstance) -> int:
        """The side of the layer's tiles in pixels, which may differ from that of its cells."""
        spec = self._specs.get(layer.tileset_uid)
        return spec.tile_grid_size if spec else layer.grid_size

    def tile(self, layer: schema.LayerInstance, placed: schema.PlacedTile) -> Tile:
        uid, (x, y) = key = layer.tileset_uid, placed.src
        if key not in self._tiles:
            spec, size = self._specs.get(uid), self.tile_size(layer)
            image = self._image(spec) if spec else None
            picture = Picture(image, (x, y, x + size, y + size)) if image else None
            classes = self._classes.get((uid, placed.t), ())
            self._tiles[key] = Tile(picture, tuple(classes))
        return self._tiles[key]

    def picture(self, rect: schema.TileRect) -> Picture | None:
        """An entity's picture. One of LDtk's own icons only marks it in the editor."""
        spec = self._specs.get(rect.tileset_uid)
        image = self._image(spec) if spec and rect.w and rect.h and not spec.embed_atlas else None
        return Picture(image, (rect.x, rect.y, rect.x + rect.w, rect.y + rect.h)) if image else None

    def locate(self, reference: str) -> Path | None:
        """An image that the project names. For an Aseprite file, that is a PNG beside it."""
        path = locate(reference, self._path.parent)
        if path.suffix.lower() not in _ASEPRITE:
            return path
        exported = locate(reference[: -len(path.suffix)] + ".png", self._path.parent)
        if is_file(exported):
            return exported
        self._warn(f"{shown(path)} is an Aseprite file: export it as {exported.name} beside it")
        return None

    def _image(self, spec: schema.Tileset) -> Path | None:
        if spec.uid not in self._images:
            self._images[spec.uid] = self.locate(spec.rel_path) if spec.rel_path else None
            if not spec.rel_path:
                lack = "is LDtk's own icons" if spec.embed_atlas else "has no image"
                self._warn(f'tileset "{spec.identifier}" {lack}')
        return self._images[spec.uid]

    def _warn(self, cause: str) -> None:
        problem = Problem(shown(self._path), f"{cause}. Plain tiles are drawn instead")
        self.notices.append(problem.as_warning())
