"""An arcade game with its own physics, health and bullets, which borrows only the enemies.

Arrows run and climb, Space jumps, X shoots, Tab shows why. Name a file to record the game in it.
"""

import sys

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
PICTURES = {
    "#": "tiles/grassMid.png",
    "H": "tiles/ladderMid.png",
    "C": "tiles/boxCrate_double.png",
    "L": "tiles/stoneMid.png",
    "P": "animated_characters/female_person/femalePerson_idle.png",
    "h": "animated_characters/robot/robot_idle.png",
    "a": "animated_characters/zombie/zombie_idle.png",
}
ARCHETYPES = {"h": "hunter", "a": "archer"}
AWARE = {"vision": {"always_aware": True}}
RUN, JUMP, CLIMB, BULLET = 5, 14, 3, 12  # pixels a frame


def sprites(symbol: str, scale: float = 1) -> arcade.SpriteList[arcade.Sprite]:
    """One for each such symbol in the map, standing on the floor of its cell."""
    found: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    for y, row in enumerate(MAP):
        for x in (x for x, cell in enumerate(row) if cell == symbol):
            sprite = arcade.Sprite(f":resources:images/{PICTURES[symbol]}", scale * TILE / 128)
            sprite.center_x, sprite.bottom = (x + 0.5) * TILE, y * TILE
            found.append(sprite)
    return found


def feet(sprite: arcade.Sprite) -> tuple[float, float]:
    return sprite.center_x, sprite.bottom


class Enemies:
    """All that the game has to do for them."""

    def __init__(self, game: "Game") -> None:
        self.world = platformer.World.from_sprites(
            [*game.walls, *game.crates], ladders=game.ladders, moving=game.lifts,
            tile_size=TILE, start=feet(game.player), own_player=True,
        )  # fmt: skip
        self.sprites = {
            self.world.add_enemy(archetype, feet(sprite), settings=AWARE): sprite
            for symbol, archetype in ARCHETYPES.items()
            for sprite in sprites(symbol, scale=1.9)
        }

    def update(self, player: arcade.Sprite) -> int:
        """Returns the damage done to the player."""
        self.world.place_player(feet(player))
        hits = [it for it in self.world.step() if (it.type, it.actor) == ("hit", "player")]
        for enemy, sprite in self.sprites.items():
            sprite.center_x, sprite.bottom = enemy.position
            sprite.scale_x, sprite.visible = sprite.scale_y * enemy.facing, enemy.health > 0
        return sum(hit.damage or 0 for hit in hits)


class Game(arcade.View):
    def __init__(self) -> None:
        super().__init__(background_color=(60, 80, 110))
        self.walls, self.ladders, self.crates, self.lifts = map(sprites, "#HCL")
        lift = self.lifts[0]
        lift.change_y, lift.boundary_bottom, lift.boundary_top = 2, TILE, 8 * TILE
        self.player, self.facing, self.health = sprites("P", scale=1.9)[0], 1, 10
        self.physics = arcade.PhysicsEnginePlatformer(
            self.player, self.lifts, 0.8, self.ladders, [self.walls, self.crates]
        )
        self.bullets: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self.enemies = Enemies(self)
        self.held: set[int] = set()
        self.show_overlay = False

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held.add(symbol)
        self.show_overlay ^= symbol == key.TAB
        if symbol == key.SPACE and self.physics.can_jump():
            self.player.change_y = JUMP
        if symbol == key.X:
            bullet = arcade.SpriteCircle(5, arcade.color.YELLOW)
            bullet.position, bullet.change_x = self.player.position, self.facing * BULLET
            self.bullets.append(bullet)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)

    def on_update(self, delta_time: float) -> None:
        if self.health <= 0 or self.player.top < 0:
            return
        way = (key.RIGHT in self.held) - (key.LEFT in self.held)
        self.player.change_x, self.facing = way * RUN, way or self.facing
        self.player.scale_x = self.player.scale_y * self.facing
        if self.physics.is_on_ladder():
            self.player.change_y = ((key.UP in self.held) - (key.DOWN in self.held)) * CLIMB
        self.physics.update()
        self.bullets.update()
        for bullet in list(self.bullets):
            if self.strikes(bullet) or not 0 < bullet.center_x < self.width:
                bullet.remove_from_sprite_lists()
        self.health -= self.enemies.update(self.player)

    def strikes(self, bullet: arcade.Sprite) -> bool:
        for crate in arcade.check_for_collision_with_list(bullet, self.crates):
            crate.remove_from_sprite_lists()
            self.enemies.world.remove_terrain(crate)
            return True
        for enemy, sprite in self.enemies.sprites.items():
            if enemy.health and arcade.check_for_collision(bullet, sprite):
                enemy.hurt(1, knockback=(bullet.change_x * 20, 150))
                return True
        return bool(arcade.check_for_collision_with_list(bullet, self.walls))

    def on_draw(self) -> None:
        self.clear()
        for each in (self.walls, self.ladders, self.crates, self.lifts, self.bullets):
            each.draw()
        for sprite in (self.player, *self.enemies.sprites.values()):
            arcade.draw_sprite(sprite)
        for x, y in self.enemies.world.shots:
            arcade.draw_circle_filled(x, y, 5, arcade.color.ORANGE_RED)
        for heart in range(self.health):
            arcade.draw_circle_filled(20 + 22 * heart, self.height - 20, 8, arcade.color.RED)
        if self.show_overlay:
            self.enemies.world.draw_overlay()


if __name__ == "__main__":
    window = arcade.Window(len(MAP[0]) * TILE, len(MAP) * TILE, "Our game, their enemies")
    game = Game()
    with game.enemies.world as world:
        if len(sys.argv) > 1:
            world.record(sys.argv[1])
        window.run(game)
