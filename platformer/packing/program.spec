# PyInstaller runs this, with the plan that freezing.py leaves in the current folder.
import json
import sys
from fnmatch import fnmatch
from pathlib import Path

scratch = Path(DISTPATH).parent
plan = json.loads((scratch / "plan.json").read_bytes())
found = Analysis(
    [str(scratch / "launcher.py")],
    pathex=plan["paths"],
    datas=[tuple(pair) for pair in plan["data"]],
    hiddenimports=plan["modules"],
    excludes=plan["excluded"],
)


def kept(entries):
    return [
        (name, source, kind)
        for name, source, kind in entries
        if not any(fnmatch(Path(name).as_posix(), pattern) for pattern in plan["left_out"])
    ]


binaries, data = kept(found.binaries), kept(found.datas)
# arcade 3.3's hook puts its VERSION inside a folder of that name, where arcade cannot read it.
data = [
    ("arcade/VERSION" if Path(name).parts == ("arcade", "VERSION", "VERSION") else name, *rest)
    for name, *rest in data
]
sources = [source for _, source, kind in (*found.pure, *binaries, *data) if kind != "SYMLINK"]
(scratch / "sources.json").write_text(json.dumps(sources), encoding="utf-8")

program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name=plan["name"],
    contents_directory=plan["contents"],
    console=sys.platform not in ("win32", "darwin"),
)
folder = COLLECT(program, binaries, data, name=plan["name"])
if sys.platform == "darwin":
    BUNDLE(folder, name=plan["name"] + ".app", **plan["bundle"])
