"""A pygame-ce game of rectangles that draws the overlay itself. It never imports arcade.

Arrows run and climb, Space jumps, X attacks. Name a file to record the game in it.
"""

import math
import sys

import pygame

import platformer
from platformer import Buttons

TILE = 40  # pixels
SCREEN = pygame.Rect(0, 0, 26 * TILE, 14 * TILE)
COLOURS = {"player": "skyblue", "hunter": "tomato", "grunt": "orange"}
KEYS = {
    pygame.K_LEFT: Buttons.LEFT,
    pygame.K_RIGHT: Buttons.RIGHT,
    pygame.K_UP: Buttons.UP,
    pygame.K_DOWN: Buttons.DOWN,
    pygame.K_SPACE: Buttons.JUMP,
    pygame.K_x: Buttons.ATTACK,
}


def tiles(left: int, top: int, width: int, height: int = 1) -> pygame.Rect:
    return pygame.Rect(left * TILE, top * TILE, width * TILE, height * TILE)


def draw_character(screen: pygame.Surface, character: platformer.Character) -> None:
    """A box with an eye, swinging legs, a sword and a health bar."""
    body, way = pygame.FRect((0, 0), character.size), character.facing
    body.midbottom = character.smooth_position
    colour = COLOURS[character.archetype] if character.health else "grey40"
    colour = "white" if character.stunned else colour
    is_walking = character.grounded and abs(character.velocity[0]) > 10
    stride = 9 * math.sin(character.state_time * 16) if is_walking else 4
    for foot in (-stride, stride):
        pygame.draw.line(screen, colour, body.center, (body.centerx + foot, body.bottom), 7)
    pygame.draw.rect(screen, colour, (*body.topleft, body.w, 0.7 * body.h), border_radius=6)
    pygame.draw.circle(screen, "black", (body.centerx + 8 * way, body.top + 12), 3)
    if character.attack:  # the sword goes back until the strike, at 0.5, and is then lowered
        progress = character.attack_progress
        blade = pygame.Vector2(1.3 * TILE, 0).rotate(-240 * progress * (progress < 0.5))
        tip = body.centerx + way * blade.x, body.centery + blade.y
        pygame.draw.line(screen, "gold", body.center, tip, 4)
    bar = body.left, body.top - 7, body.w * character.health / character.max_health, 3
    pygame.draw.rect(screen, "palegreen", bar)


class Game:
    def __init__(self) -> None:
        self.walls = [tiles(0, 13, 10), tiles(13, 13, 13), tiles(3, 10, 4), tiles(16, 6, 6)]
        self.ladders = [tiles(22, 6, 1, 7)]
        self.world = platformer.World.from_sprites(
            self.walls,
            ladders=self.ladders,
            tile_size=TILE,
            start=self.walls[3].midtop,
            area=SCREEN,
            y_down=True,
        )
        self.world.add_enemy(
            "hunter", (TILE, 13 * TILE), settings={"vision": {"always_aware": True}}
        )
        self.world.add_enemy("grunt", (15 * TILE, 13 * TILE), patrol=(14 * TILE, 20 * TILE))
        self.font = pygame.font.Font(None, 18)

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill((40, 52, 78))
        for wall in self.walls:
            pygame.draw.rect(screen, (104, 132, 96), wall)
        for ladder in self.ladders:
            pygame.draw.rect(screen, (150, 112, 64), ladder, width=3)
        for character in (*self.world.enemies, self.world.player):
            draw_character(screen, character)
        self.draw_overlay(screen)

    def draw_overlay(self, screen: pygame.Surface) -> None:
        overlay = self.world.overlay()
        glass = pygame.Surface(screen.get_size(), pygame.SRCALPHA)  # for the colours' alpha
        for polygon in overlay.polygons:
            pygame.draw.polygon(glass, polygon.color, polygon.points)
        for line in overlay.lines:
            pygame.draw.lines(glass, line.color, False, line.points, round(line.width))
        screen.blit(glass)
        for label in overlay.labels:
            words = self.font.render(label.text, True, label.color)
            screen.blit(words, words.get_rect(midbottom=label.position).clamp(SCREEN))


def main(record_to: str | None = None) -> None:
    pygame.init()
    screen, clock, game = pygame.display.set_mode(SCREEN.size), pygame.Clock(), Game()
    with game.world as world:
        if record_to:
            world.record(record_to)
        while not any(event.type == pygame.QUIT for event in pygame.event.get()):
            down = pygame.key.get_pressed()
            world.update(clock.tick(240) / 1000, Buttons(sum(KEYS[it] for it in KEYS if down[it])))
            game.draw(screen)
            pygame.display.flip()


if __name__ == "__main__":
    main(*sys.argv[1:2])
