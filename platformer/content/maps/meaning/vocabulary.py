"""What the names and properties in people's maps usually mean."""

import re
from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import Final


class Purpose(StrEnum):
    """What a feature of a map is for."""

    SOLID = "solid"
    ONE_WAY = "one_way"
    SPIKES = "spikes"
    LADDER = "ladder"
    SPRING = "spring"
    GATE = "gate"  # a door that blocks the way until it is opened
    CRUMBLING = "crumbling"
    BREAKABLE = "breakable"
    SWITCH = "switch"
    MOVING_PLATFORM = "moving_platform"
    PLAYER = "player"
    ENEMY = "enemy"
    ITEM = "item"  # a coin, unless its words or a level file say which
    MARK = "mark"
    TRIGGER = "trigger"
    GOAL = "goal"
    CHECKPOINT = "checkpoint"
    SIGN = "sign"
    FENCE = "fence"  # a wall for enemies alone, which bounds their patrols
    ART = "art"  # drawn, and nothing more
    UNSUPPORTED = "unsupported"  # part of the map's own game, but not of this one
    # Each of the rest is settled by what else the map holds.
    GROUND = "ground"  # solid, unless it only illustrates the collision shapes
    PLATFORM = "platform"  # solid in some maps, one-way in others
    MOVING = "moving"  # a moving platform, if it says how it moves
    FOREGROUND = "foreground"  # art, unless nothing else is ground
    START = "start"  # the player, unless something says so more plainly
    DOOR = "door"  # the goal, unless something says so more plainly
    DOORWAY = "doorway"  # a door across a passage: a gate, if anything opens it
    RESPAWN = "respawn"  # a checkpoint, or a zone that sends the player back to one


PLACEABLE: Final = (Purpose.PLAYER, Purpose.ITEM, Purpose.GOAL, Purpose.CHECKPOINT)
FLOORS: Final = (Purpose.SOLID, Purpose.PLATFORM, Purpose.GROUND)  # the strongest word first
UNSURE_GROUND: Final = (Purpose.GROUND, Purpose.PLATFORM)
BLOCKS: Final = (Purpose.GATE, Purpose.CRUMBLING, Purpose.BREAKABLE)
DOORS: Final = (Purpose.DOOR, Purpose.DOORWAY, Purpose.GATE)
TERRAIN: Final = (
    Purpose.SOLID,
    Purpose.ONE_WAY,
    Purpose.SPIKES,
    Purpose.LADDER,
    Purpose.SPRING,
    *BLOCKS,
)


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _test_for(words: str) -> Callable[[str], bool]:
    """A test of whether a name holds any of these words."""
    wanted = _set(words)
    return lambda name: not wanted.isdisjoint(_words(name))


_KILL_WORDS: Final = (
    "kill killing killzone killplane killbox death deathzone deadzone respawnplayer resetplayer "
    "outofbound"
)
# The first match wins: "Enemy Spawn" is an enemy, and "Background Walls" is art.
_WORDS: Final = tuple(
    (purpose, _set(words))
    for purpose, words in (
        (Purpose.ART, "nocollision nocollide noncolliding noncollidable nonsolid notsolid"),
        (Purpose.ONE_WAY, "oneway 1way jumpthrough jumpthru passthrough dropthrough semisolid"),
        (Purpose.FENCE, "constraint"),
        (Purpose.MOVING_PLATFORM, "movingplatform mover elevator lift ferry"),
        (Purpose.SPIKES, _KILL_WORDS),
        (Purpose.SPIKES, "donttouch damage hurt harm harmful bottomless"),
        (Purpose.LADDER, "ladder climbable climb"),
        (
            Purpose.SPRING,
            "trampoline bouncer bouncepad jumppad springboard springpad springplatform",
        ),
        (Purpose.UNSUPPORTED, "rope vine water dynamic trigger camera weather"),
        (Purpose.UNSUPPORTED, "path movement route waypoint"),
        (Purpose.CRUMBLING, "crumbling crumble crumbly collapsing fallingplatform fallingblock"),
        (Purpose.BREAKABLE, "breakable destructible destructable destroyable"),
        (Purpose.MOVING, "moving"),
        (Purpose.SPIKES, "spike hazard lava acid trap saw thorn bomb danger deadly lethal"),
        (Purpose.SPIKES, "magma sawblade drown"),
        (Purpose.SOLID, "collision collider collide collidable colliding solid blocked physic"),
        (Purpose.SOLID, "impassable"),
        (Purpose.ART, "background bg back backdrop behind sky cloud parallax scenery shadow"),
        (Purpose.ART, "deco decor decoration decorative detail prop foliage tree plant"),
        (Purpose.ENEMY, "enemy monster mob foe baddie boss slime blob zombie skeleton goblin"),
        (
            Purpose.ENEMY,
            "creature bat fly bee spider ghost goomba koopa orc troll ogre dragon demon",
        ),
        (Purpose.ENEMY, "snail snake crab frog rat wolf worm turret walker crawler turtle"),
        (Purpose.CHECKPOINT, "checkpoint savepoint respawnpoint gamesaver"),
        (Purpose.RESPAWN, "respawn"),
        (Purpose.ITEM, "coin gem treasure diamond collectible collectable pickup item star fruit"),
        (Purpose.SWITCH, "switch lever pressureplate button"),
        (Purpose.SIGN, "sign signpost"),
        (Purpose.GOAL, "goal exit finish levelend endlevel"),
        (Purpose.PLAYER, "player hero"),
        (Purpose.PLATFORM, "platform ledge"),
        (Purpose.GROUND, "ground terrain wall floor slope ramp land dirt block brick obstacle"),
        (Purpose.SPRING, "spring"),  # late, since it is a season too
        (Purpose.DOOR, "door flag portal end entrance"),
        (Purpose.START, "spawn spawnpoint start startpoint"),
        (Purpose.FOREGROUND, "foreground fg fore front above overlay"),
    )
)
KEY: Final = "key"
_HEARTS: Final = _set(
    "heart health heal healthpack healthkit medkit medpack firstaid healthpotion healingpotion "
    "lifepotion potionhealth"
)
_KINDS_OF_KEY: Final = _set(
    "red green blue yellow orange purple pink white black gold golden silver bronze iron boss "
    "small big master"
)
_FILLERS: Final = _set("item pickup entity object collectible collectable")
_NOT_THE_PLAYER: Final = _set("enemy monster mob foe baddie npc ai")
_BARRIERS: Final = _set(
    "wall collision collider collide solid block blocker bound boundary border barrier fence limit "
    "stop stopper turn turner reverse bumper edge only"
)
_LOCKS: Final = _set("lock locked keydoor needskey requirekey requireskey requiredkey keyrequired")
_ENTRANCES: Final = _set("main entrance entry start default")

# A container may hold coins, but is not one.
names_a_container: Final = _test_for("box chest crate barrel pot shop counter")
# A "spawn" that names one of these makes things, and so is not the player's start.
names_a_product: Final = _test_for(
    "potion chest key weapon sword ammo health heart powerup loot crate barrel npc spawner "
    "projectile particle material consumable"
)
# These words mean harm and nothing else, whereas a torch or a saw may be a decoration.
names_a_kill_zone: Final = _test_for(_KILL_WORDS)
# Some games climb these, and others only hang them up.
names_a_rope: Final = _test_for("rope vine")
names_a_slope: Final = _test_for("slope ramp")
names_spikes: Final = _test_for("spike thorn")

_BEINGS: Final = (Purpose.ENEMY, Purpose.ITEM, Purpose.PLAYER)
_FIXTURES: Final = (
    Purpose.PLATFORM,
    Purpose.GROUND,
    Purpose.DOOR,
    Purpose.SIGN,
    Purpose.SWITCH,
    Purpose.GOAL,
    Purpose.CHECKPOINT,
)
_SPECIAL: Final = (Purpose.SPIKES, Purpose.LADDER, Purpose.SPRING, *BLOCKS, Purpose.ONE_WAY)
_STRONGEST_FIRST: Final = (*_SPECIAL, Purpose.FENCE, Purpose.UNSUPPORTED, *FLOORS, Purpose.ART)
_OFF: Final = {"false", "0", "no", "off", "none"}


@lru_cache(maxsize=4096)
def purpose_of(name: str) -> Purpose | None:
    """What a layer's name, a class or an object's name suggests.

    Words qualify one another. An "EnemyWall" is for enemies alone, and the last word of "BossDoor"
    or "ItemBox" says what it is.
    """
    words = _words(name)
    if item_named(name):
        return Purpose.ITEM
    if _split(name) in (["mark"], ["marks"]):
        return Purpose.MARK
    if words & _NOT_THE_PLAYER and words & _BARRIERS and "player" not in words:
        return Purpose.FENCE
    purpose = _first_match(words)
    if purpose not in _BEINGS:
        return purpose
    last = [word for word in _split(name) if not word.isdecimal()][-1]
    if purpose is Purpose.ITEM and names_a_container(last):
        return Purpose.UNSUPPORTED
    noun = _first_match(_words(last))
    is_a_walker = purpose is Purpose.ENEMY and _words(last) & {"ground", "land"}
    return noun if noun in _FIXTURES and not is_a_walker else purpose


def _first_match(words: set[str]) -> Purpose | None:
    return next((purpose for purpose, known in _WORDS if words & known), None)


@lru_cache(maxsize=4096)
def item_named(name: str) -> str | None:
    """The heart or the key that a name plainly means. A "keyPrompt" or a "HealthBar" is neither."""
    words = [word for word in _split(name) if word not in _FILLERS]
    if "".join(word for word in words if not word.isdecimal()).removesuffix("s") in _HEARTS:
        return "heart"
    others = [word for word in words if word not in (KEY, "keys")]
    if others[:1] == ["door"] == words[:1]:  # a "DoorKey" is a key, and a "KeyDoor" is a door
        others, words = others[1:], words[1:]
    is_key = len(others) < len(words) and all(map(_tells_keys_apart, others))
    return key_named(name) if is_key else None


def key_named(name: str) -> str:
    """The key that goes with a name: `red_key` for "KeyRed", "RedLock" or just "red"."""
    return "_".join([*filter(_tells_keys_apart, _split(name)), KEY])


def _tells_keys_apart(word: str) -> bool:
    return word in _KINDS_OF_KEY or word.isdecimal() or len(word) == 1


def known_as(name: str, known: Collection[str]) -> str | None:
    """The one of `known` that a name spells. "MagicRing" spells `magic_ring` and `magic-ring`."""
    words = _split(name)
    spellings = name, name.lower(), "_".join(words), "-".join(words)
    return next((spelling for spelling in spellings if spelling in known), None)


def names_a_lock(name: str) -> bool:
    """Such as "BlueLock", "KeyDoor", "lockedWith" or "needsKey"."""
    return bool(_words(name) & _LOCKS) or name.lower() in (KEY, "keyid", "key_id")


def names_an_entrance(name: str) -> bool:
    """The whole name must say so: a "cave entrance" is as likely to be the way on."""
    plain = re.sub("door|[^a-z]", "", name.lower())
    return plain in _ENTRANCES


def _split(name: str) -> list[str]:
    found = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", re.sub("['\u2019]", "", name))
    return [word.lower() for word in found]


def _words(name: str) -> set[str]:
    """The words of "OneWay_platforms2", alone and in pairs, with and without their endings."""
    single = _split(name)
    words = {"".join(single), *single, *(first + second for first, second in pairwise(single))}
    words |= {re.sub("(layer|tiles?|objects?|map)$", "", word) for word in words}
    return words | {re.sub("ies$", "y", word).removesuffix("s") for word in words}


def is_on(value: object) -> bool:
    """Whether a property is not switched off. One with no value counts as on."""
    return str(value).strip().lower() not in _OFF


def purpose_of_properties(properties: Mapping[str, object]) -> tuple[Purpose, str] | None:
    """What properties such as `collides`, `isSpike` or `bodyType` say, and which one says it."""
    marks = [mark for name, value in properties.items() if (mark := _read_property(name, value))]
    if any(purpose in FLOORS for purpose, _ in marks):
        # What is solid stops the player as well as enemies, unless it says "only".
        marks = [
            it for it in marks if it[0] is not Purpose.FENCE or re.search("only|=", it[1].lower())
        ]
    return min(marks, key=lambda mark: _STRONGEST_FIRST.index(mark[0]), default=None)


def _read_property(name: str, value: object) -> tuple[Purpose, str] | None:
    """What one property says that its owner is, and how a level file would name the property."""
    key = re.sub("^(is|has|can)|[^a-z0-9]", "", name.lower())
    if key == "bodytype":
        return Purpose.SOLID if value == "static" else Purpose.UNSUPPORTED, f"{name}={value}"
    if key == "passable":
        return None if is_on(value) else (Purpose.SOLID, f"{name}={value}")
    is_whom = key == "collideswith" or purpose_of(key) is Purpose.SOLID
    if is_whom and str(value).strip().lower() in (*_NOT_THE_PLAYER, "enemies"):
        return Purpose.FENCE, f"{name}={value}"
    if purpose_of(name) is Purpose.FENCE and str(value).strip().lower() in ("true", ""):
        return Purpose.FENCE, name
    if not any(key in known or key.removesuffix("s") in known for _, known in _WORDS):
        return None  # such as `collisionGroup` or `groundSpeed`
    if key == "damage" and str(value).strip().lower() != "true":
        return None  # an amount, which an enemy may have too
    purpose = purpose_of(key)
    if purpose and purpose in FLOORS:
        if not is_on(value):
            return (Purpose.ART, f"{name}={value}") if purpose is Purpose.SOLID else None
        said = purpose_of(str(value))  # as in collision=one_way
        if said in (*_SPECIAL, Purpose.PLATFORM, Purpose.UNSUPPORTED):
            return said, f"{name}={value}"
        return purpose, name
    if purpose in _SPECIAL or key == "water":
        return (purpose, name) if purpose and is_on(value) else None
    return None
