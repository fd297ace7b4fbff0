"""The schemas and the reference page follow the declarations."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from docs.generate import ROOT, generated_files
from platformer.content.folders import files_within, is_yaml
from platformer.content.schemas import schema_files
from platformer.paths import SHIPPED_CONFIG, SHIPPED_LEVELS

ARCHETYPE, LEVEL, *_ = (Draft7Validator(json.loads(text)) for text in schema_files().values())
SHIPPED = [
    path
    for folder in (SHIPPED_CONFIG, SHIPPED_LEVELS)
    for path in files_within(folder)
    if is_yaml(path)
]


def test_nothing_generated_is_stale():
    stale = [
        str(path.relative_to(ROOT))
        for path, text in generated_files().items()
        if path.read_text(encoding="utf-8") != text
    ]
    assert not stale, "run: uv run docs/generate.py"


class EditorsLoader(yaml.SafeLoader):
    """Editors read YAML 1.2, in which `on` is a word and not a boolean."""

    yaml_implicit_resolvers = yaml.SafeLoader.yaml_implicit_resolvers | {"o": []}


def test_each_shipped_file_links_a_schema_that_accepts_it():
    for path in [*SHIPPED, *ROOT.glob("docs/examples/config/*.yaml")]:
        text = path.read_text(encoding="utf-8")
        link = re.search(r"^# yaml-language-server: \$schema=(\S+)$", text, re.MULTILINE)
        assert link, f"{path} links no schema"
        schema = json.loads((path.parent / link[1]).read_text(encoding="utf-8"))
        Draft7Validator(schema).validate(yaml.load(text, EditorsLoader))


@pytest.mark.parametrize(
    ("schema", "typed"),
    [
        (ARCHETYPE, "helth: 3"),
        (ARCHETYPE, "vision: {calm: {angle: 361}}"),
        (ARCHETYPE, "behaviour: {idle_time: [1, -1]}"),
        (LEVEL, "name: No grid"),
        (LEVEL, "{grid: P, legend: {g: {enemy: grunt, set: {navigation: {kind: clever}}}}}"),
    ],
)
def test_a_schema_refuses_what_the_game_refuses(schema, typed):
    schema.check_schema(schema.schema)
    assert not schema.is_valid(yaml.safe_load(typed))
