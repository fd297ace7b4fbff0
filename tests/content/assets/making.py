"""Small pictures, sounds and games to test with. Each frame is one flat colour."""

import io
import json
import struct

from PIL import Image

from platformer.content.assets.media import RATE
from tests.content.typing_files import write

LEVEL = "name: {}\ngrid: |\n  ..P.......e.........G.\n  ######################\n"
LEVEL += "legend: {{e: {{enemy: goblin}}}}\n"


def colour(frame):
    return 10 + 20 * frame, 200, 40, 255


def frame_of(pixel):
    return (pixel[0] - 10) / 20


def png(name, picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return write(name, file.getvalue())


def plain(name, frame, size=(8, 8)):
    return png(name, Image.new("RGBA", size, colour(frame)))


def sheet(name, columns=4, rows=3, margin=0, spacing=0):
    step = 8 + spacing
    size = (2 * margin + count * step - spacing for count in (columns, rows))
    picture = Image.new("RGBA", tuple(size))
    for frame in range(columns * rows):
        x, y = margin + frame % columns * step, margin + frame // columns * step
        picture.paste(colour(frame), (x, y, x + 8, y + 8))
    return png(name, picture)


def aseprite(name, tags=(), form=list, durations=(100,) * 4, image="knight.png", **changes):
    """An export of the first row of `sheet`."""
    frames = [
        {
            "frame": {"x": 8 * index, "y": 0, "w": 8, "h": 8},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8},
            "sourceSize": {"w": 8, "h": 8},
            "duration": duration,
        }
        | changes
        for index, duration in enumerate(durations)
    ]
    if form is dict:
        frames = {f"knight {9 + index}.aseprite": frame for index, frame in enumerate(frames)}
    return write(name, json.dumps({"frames": frames, "meta": {"image": image, "frameTags": tags}}))


def wav(name, samples=b"\0\0\0\x40", bits=16, tag=1, extensible=False):
    width = bits // 8
    header = struct.pack(
        "<HHIIHH", 0xFFFE if extensible else tag, 1, RATE, RATE * width, width, bits
    )
    if extensible:
        header += struct.pack("<HHIH", 22, bits, 0, tag) + bytes.fromhex(
            "000000001000800000aa00389b71"
        )
    chunks = (b"fmt ", header), (b"LIST", b"odd"), (b"data", samples)
    body = b"".join(
        kind + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2)
        for kind, data in chunks
    )
    return write(name, b"RIFF" + struct.pack("<I", len(body) + 4) + b"WAVE" + body)


def game(skin="{sheet: goblin.png, frame: [8, 8]}", goblin=""):
    """Writes the folder `hollow`."""
    write("hollow/game.yaml", "title: Goblin Hollow\ncampaign: [cellar, rooftops]\n")
    write("hollow/levels/cellar.yaml", LEVEL.format("The Cellar"))
    write("hollow/levels/rooftops.yaml", LEVEL.format("Up on the Roof"))
    write("hollow/config/goblin.yaml", f"look: {{sprite: goblin}}\n{goblin}")
    write("hollow/assets/skins.yaml", f"skins:\n  goblin: {skin}\n")
    return sheet("hollow/assets/goblin.png").parent.parent.resolve()
