from platformer.content.assets.inventory import asset_files_used
from tests.content.assets.making import aseprite, game, plain, sheet, wav
from tests.content.typing_files import in_empty_folder, write  # noqa: F401


def test_only_the_files_that_are_read_are_listed():
    folder = game()
    write(
        "hollow/assets/skins.yaml",
        "skins: {a: {aseprite: knight.json, weapon: axe.png}, b: {folder: elf},"
        " c: {prefix: p_, idle: up}, hero: {outline: false}}",
    )
    write("hollow/assets/themes.yaml", "themes: {meadow: {backdrop: [../far.png, lost.png]}}")
    write("hollow/assets/sounds.yaml", "anyone: {coin: ding.wav}")
    aseprite("hollow/assets/knight.json"), sheet("hollow/assets/knight.png")
    for name in ("axe", "elf/idle_0", "p_up", "p_spare", "../far"):
        plain(f"hollow/assets/{name}.png", 0)
    for name in ("ding", "drips", "spare"):
        wav(f"hollow/assets/{name}.wav")
    write("hollow/assets/elf/elf.psd", "")
    used = {path.relative_to(folder).as_posix() for path in asset_files_used(folder, ["drips.wav"])}
    names = "skins.yaml themes.yaml sounds.yaml knight.json knight.png axe.png elf/idle_0.png"
    names += " p_up.png ding.wav drips.wav"
    assert used == {"far.png", *(f"assets/{name}" for name in names.split())}
