"""An arcade game with its own physics, health and bullets, which borrows only the enemies.

Arrows run and climb, Space jumps, X shoots, Tab shows why. Name a file to record the game in it.
"""

import sys
from functools import cache

import arcade
from arcade import key

import platformer

TILE = 48  # pixels
MAP = [
    "........................",
    "........................",
    ".................h......",
    ".....H#####...######....",
    ".....H..................",
    ".....H..................",
    ".....H..................",
    ".....H...............L..",
    ".....H....C.............",
    ".P...H....C.....a.......",
    "########################",
][::-1]
IMAGES = ":resources:images/"
PICTURES = {
    "#": "tiles/grassMid.png",
    "H": "tiles/ladderMid.png",
    "C": "tiles/boxCrate_double.png",
    "L": "tiles/stoneMid.png",
    "P": "animated_characters/female_person/femalePerson_idle.png",
    "h": "animated_characters/robot/robot_idle.png",
    "a": "animated_characters/zombie/zombie_idle.png",
}
SKINS = {"player": "female_person/femalePerson", "hunter": "robot/robot", "archer": "zombie/zombie"}
ARCHETYPES = {"h": "hunter", "a": "archer"}
AWARE = {"vision": {"always_aware": True}}
RUN, JUMP, CLIMB, BULLET, LIFT = 300, 840, 180, 720, 120  # pixels a second
GRAVITY = 2880  # pixels a second, each second


def sprites(symbol: str, scale: float = 1) -> arcade.SpriteList[arcade.Sprite]:
    """One for each such symbol in the map, standing on the floor of its cell."""
    found: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    for y, row in enumerate(MAP):
        for x in (x for x, cell in enumerate(row) if cell == symbol):
            sprite = arcade.Sprite(IMAGES + PICTURES[symbol], scale * TILE / 128)
            sprite.center_x, sprite.bottom = (x + 0.5) * TILE, y * TILE
            found.append(sprite)
    return found


def feet(sprite: arcade.Sprite) -> tuple[float, float]:
    return sprite.center_x, sprite.bottom


def pose(character: platformer.Character) -> str:
    """The name of the picture that shows what it is doing."""
    if character.attack:  # the strike is at 0.5
        return "jump" if character.attack_progress < 0.5 else "walk3"
    if character.mode == "ladder":
        return f"climb{int(character.smooth_position[1] / 20) % 2}"
    if character.stunned or not character.grounded:
        return "jump" if character.velocity[1] > 0 else "fall"
    is_walking = abs(character.velocity[0]) > 10
    return f"walk{int(character.state_time * 14) % 8}" if is_walking else "idle"


@cache
def picture(name: str, pose: str) -> arcade.Texture:
    return arcade.load_texture(f"{IMAGES}animated_characters/{SKINS[name]}_{pose}.png")


def draw_character(character: platformer.Character) -> None:
    texture = picture(character.archetype, pose(character))
    sprite, (x, y) = arcade.Sprite(texture, 1.9 * TILE / 128), character.smooth_position
    sprite.position, sprite.scale_x = (x, y + sprite.height / 2), sprite.scale_x * character.facing
    arcade.draw_sprite(sprite)
    if character.health < character.max_health:
        width = 40 * character.health / character.max_health
        arcade.draw_rect_filled(arcade.LBWH(x - 20, y + 1.6 * TILE, width, 4), arcade.color.RED)


class Enemies:
    """All that the game has to do for them."""

    def __init__(self, game: "Game") -> None:
        body = {"width": 0.8, "height": 1.4}  # tiles
        self.world = platformer.World.from_sprites(
            [*game.walls, *game.crates], ladders=game.ladders, moving=game.lifts,
            tile_size=TILE, start=feet(game.player), own_player=True, player={"body": body},
        )  # fmt: skip
        for symbol, archetype in ARCHETYPES.items():
            for sprite in sprites(symbol):
                self.world.add_enemy(archetype, feet(sprite), settings=AWARE)

    def update(self, game: "Game", seconds: float) -> int:
        """Returns the damage done to the player."""
        self.world.place_player(feet(game.player), facing=game.facing)
        events = self.world.update(seconds)
        return sum(it.damage or 0 for it in events if (it.type, it.actor) == ("hit", "player"))


class Game(arcade.View):
    def __init__(self) -> None:
        super().__init__(background_color=(60, 80, 110))
        self.walls, self.ladders, self.crates, self.lifts = map(sprites, "#HCL")
        self.player, self.facing, self.health = sprites("P", scale=1.9)[0], 1, 10
        self.physics = arcade.PhysicsEnginePlatformer(
            self.player, self.lifts, ladders=self.ladders, walls=[self.walls, self.crates]
        )
        self.bullets: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self.enemies = Enemies(self)
        self.held: set[int] = set()
        self.clock = self.rise = 0.0  # seconds, and the player's pixels a second upwards
        self.show_overlay = False

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held.add(symbol)
        self.show_overlay ^= symbol == key.TAB
        if symbol == key.SPACE and self.physics.can_jump():
            self.rise = JUMP
        if symbol == key.X:
            bullet = arcade.SpriteCircle(5, arcade.color.YELLOW)
            bullet.position, bullet.change_x = self.player.position, self.facing * BULLET
            self.bullets.append(bullet)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)

    def on_update(self, delta_time: float) -> None:
        seconds = min(delta_time, 1 / 20)
        if self.health <= 0 or self.player.top < 0 or seconds <= 0:
            return
        self.move(seconds)
        for bullet in list(self.bullets):
            bullet.center_x += bullet.change_x * seconds
            if self.strikes(bullet) or not 0 < bullet.center_x < self.width:
                bullet.remove_from_sprite_lists()
        self.health -= self.enemies.update(self, seconds)

    def move(self, seconds: float) -> None:
        """arcade's engine counts in pixels a frame, so speeds are scaled to this frame's length."""
        way = (key.RIGHT in self.held) - (key.LEFT in self.held)
        if self.physics.is_on_ladder():
            self.rise = ((key.UP in self.held) - (key.DOWN in self.held)) * CLIMB
        self.clock, self.facing, lift = self.clock + seconds, way or self.facing, self.lifts[0]
        lift.change_y = TILE + LIFT * (2.4 - abs(2.4 - (self.clock + 0.8) % 4.8)) - lift.bottom
        self.player.velocity = way * RUN * seconds, self.rise * seconds
        self.physics.gravity_constant = GRAVITY * seconds**2
        self.physics.update()
        self.rise = self.player.change_y / seconds

    def strikes(self, bullet: arcade.Sprite) -> bool:
        world = self.enemies.world
        for crate in arcade.check_for_collision_with_list(bullet, self.crates):
            crate.remove_from_sprite_lists()
            world.remove_terrain(crate)
            return True
        hurt = world.strike(bullet, 1, knockback=(bullet.change_x / 3, 150))
        return bool(hurt or arcade.check_for_collision_with_list(bullet, self.walls))

    def on_draw(self) -> None:
        self.clear()
        for each in (self.walls, self.ladders, self.crates, self.lifts, self.bullets):
            each.draw()
        world = self.enemies.world
        for character in (world.player, *(it for it in world.enemies if it.health)):
            draw_character(character)
        for shot in world.shots:
            arcade.draw_circle_filled(*shot.smooth_position, 5, arcade.color.ORANGE_RED)
        for heart in range(self.health):
            arcade.draw_circle_filled(20 + 22 * heart, self.height - 20, 8, arcade.color.RED)
        if self.show_overlay:
            world.draw_overlay()


if __name__ == "__main__":
    window = arcade.Window(
        len(MAP[0]) * TILE,
        len(MAP) * TILE,
        "Our game, their enemies",
        vsync=True,
        update_rate=1 / 240,
        draw_rate=1 / 240,
    )
    game = Game()
    with game.enemies.world as world:
        if len(sys.argv) > 1:
            world.record(sys.argv[1])
        window.run(game)
