# yaml-language-server: $schema=schemas/themes.json
# What a level's `theme` can name. A game's own assets/themes.yaml adds to these.
themes:
  meadow:
    sky: ["#3a82d6", "#cdeaf2"]
    sun: {colour: "#fff6cf", at: [0.76, 0.8], radius: 0.06}
    clouds: "#ffffff"
    ridges:
      - {shape: peaks, colour: "#86aedb", base: 0.33, height: 0.38, drift: 0.06}
      - {shape: hills, colour: "#6ba7b4", base: 0.28, height: 0.2, drift: 0.14}
      - {shape: pines, colour: "#4f8fa0", base: 0.2, height: 0.22, drift: 0.26}
      - {shape: woods, colour: "#3a7384", base: 0.1, height: 0.22, drift: 0.42}
    ground: ":resources:images/tiles/grassCenter.png"
    rim: "#7c5233"
    turf: "#7fc22b"
    liquid: "#4fc3e8"
    scenery:
      - {image: "drawn:tree", height: 3.8, chance: 0.08}
      - {image: ":resources:images/tiles/bush.png", height: 0.7, chance: 0.1}
      - {image: ":resources:images/tiles/grass_sprout.png", height: 0.42, chance: 0.2}
      - {image: "drawn:flower", height: 0.5, chance: 0.14}
      - {image: ":resources:images/tiles/mushroomRed.png", height: 0.4, chance: 0.04}
    motes: "#fffbe0"
    motes_fall: 0.15
  dusk:
    sky: ["#27357c", "#f7b08c"]
    sun: {colour: "#ffe9c2", at: [0.58, 0.6], radius: 0.1}
    stars: true
    clouds: "#e9a9b4"
    ridges:
      - {shape: mountains, colour: "#a583b4", base: 0.33, height: 0.3, drift: 0.06}
      - {shape: pines, colour: "#76699f", base: 0.26, height: 0.22, drift: 0.16}
      - {shape: pines, colour: "#514f84", base: 0.17, height: 0.26, drift: 0.28}
      - {shape: woods, colour: "#353a66", base: 0.08, height: 0.22, drift: 0.44}
    ground: ":resources:images/tiles/grassCenter.png"
    ground_tint: "#d9bcc8"
    rim: "#5c3a38"
    turf: "#6fa83e"
    liquid: "#6f8fe0"
    scenery:
      - {image: "drawn:pine", height: 3.8, chance: 0.08, tint: "#c4b8dc"}
      - {image: ":resources:images/tiles/bush.png", height: 0.7, chance: 0.1, tint: "#6878c0"}
      - {image: ":resources:images/tiles/grass_sprout.png", height: 0.42, chance: 0.2, tint: "#d0d4e4"}
      - {image: ":resources:images/tiles/mushroomRed.png", height: 0.4, chance: 0.07}
    motes: "#ffe98a"
    motes_fall: -0.2
  cave:
    sky: ["#15162f", "#3d5084"]
    ridges:
      - {shape: spires, colour: "#1f2448", base: 0.04, height: 0.42, drift: 0.12, hangs: true}
      - {shape: spires, colour: "#293158", base: 0.24, height: 0.42, drift: 0.12}
      - {shape: spires, colour: "#141731", base: 0, height: 0.3, drift: 0.32, hangs: true}
      - {shape: spires, colour: "#1b2040", base: 0.1, height: 0.36, drift: 0.32}
    ground: ":resources:images/tiles/stoneCenter.png"
    ground_tint: "#a9a6d0"
    rim: "#33355a"
    turf: "#a678d2"
    liquid: "#ff7a2e"
    back_walls: false
    scenery:
      - {image: "drawn:crystal", height: 0.75, chance: 0.09}
      - {image: ":resources:images/tiles/plantPurple.png", height: 0.42, chance: 0.12}
      - {image: ":resources:images/tiles/mushroomRed.png", height: 0.4, chance: 0.07, tint: "#c8d0ff"}
    motes: "#8fe6ff"
    motes_fall: -0.3
  snow:
    sky: ["#4668ae", "#d3e0f2"]
    sun: {colour: "#ffffff", at: [0.3, 0.8], radius: 0.05}
    clouds: "#eef3ff"
    ridges:
      - {shape: peaks, colour: "#97abd6", base: 0.32, height: 0.46, drift: 0.05}
      - {shape: peaks, colour: "#7a92c4", base: 0.24, height: 0.32, drift: 0.13}
      - {shape: pines, colour: "#5a75a6", base: 0.18, height: 0.22, drift: 0.27}
      - {shape: pines, colour: "#3f5886", base: 0.08, height: 0.27, drift: 0.43}
    ground: ":resources:images/tiles/snowCenter.png"
    ground_tint: "#d2bab2"
    rim: "#3c3a4e"
    turf: "#ffffff"
    liquid: "#3f8fd0"
    scenery:
      - {image: "drawn:snowy_pine", height: 3.6, chance: 0.11}
      - {image: ":resources:images/tiles/snow_pile.png", height: 0.28, chance: 0.14}
      - {image: ":resources:images/tiles/rock.png", height: 0.4, chance: 0.04}
    motes: "#ffffff"
    motes_fall: 1.6
  desert:
    sky: ["#3f93c4", "#ffe2ae"]
    sun: {colour: "#fffbe2", at: [0.68, 0.76], radius: 0.085}
    clouds: "#fff3e0"
    ridges:
      - {shape: mesas, colour: "#dfa98c", base: 0.32, height: 0.24, drift: 0.06}
      - {shape: mesas, colour: "#c98568", base: 0.22, height: 0.26, drift: 0.17}
      - {shape: hills, colour: "#ad6a52", base: 0.17, height: 0.16, drift: 0.29}
      - {shape: hills, colour: "#8a5146", base: 0.08, height: 0.18, drift: 0.44}
    ground: ":resources:images/tiles/sandCenter.png"
    ground_tint: "#fff0d8"
    rim: "#7a4a2a"
    turf: "#f6dc9a"
    liquid: "#3fc0c0"
    scenery:
      - {image: ":resources:images/tiles/cactus.png", height: 1.4, chance: 0.08}
      - {image: ":resources:images/tiles/rock.png", height: 0.4, chance: 0.06, tint: "#ffd8b0"}
      - {image: ":resources:images/tiles/grass_sprout.png", height: 0.38, chance: 0.1, tint: "#ffd090"}
  night:
    sky: ["#0b1236", "#3c5a96"]
    sun: {colour: "#e8f0ff", at: [0.72, 0.78], radius: 0.055}
    stars: true
    clouds: "#51659e"
    ridges:
      - {shape: peaks, colour: "#3a4f88", base: 0.33, height: 0.34, drift: 0.06}
      - {shape: hills, colour: "#2d4074", base: 0.27, height: 0.18, drift: 0.15}
      - {shape: pines, colour: "#233361", base: 0.18, height: 0.25, drift: 0.28}
      - {shape: woods, colour: "#19264c", base: 0.08, height: 0.22, drift: 0.44}
    ground: ":resources:images/tiles/grassCenter.png"
    ground_tint: "#9498cc"
    rim: "#2e2640"
    turf: "#4c9c78"
    liquid: "#4a78d0"
    scenery:
      - {image: "drawn:pine", height: 3.8, chance: 0.08, tint: "#8fa0e0"}
      - {image: ":resources:images/tiles/bush.png", height: 0.7, chance: 0.1, tint: "#70b0ff"}
      - {image: ":resources:images/tiles/grass_sprout.png", height: 0.42, chance: 0.2, tint: "#80c0ff"}
    motes: "#e6ff8a"
    motes_fall: -0.15
  ember:
    sky: ["#1c0d14", "#74302c"]
    ridges:
      - {shape: spires, colour: "#3a1a20", base: 0.04, height: 0.42, drift: 0.12, hangs: true}
      - {shape: spires, colour: "#4e2228", base: 0.24, height: 0.42, drift: 0.12}
      - {shape: spires, colour: "#221018", base: 0, height: 0.3, drift: 0.32, hangs: true}
      - {shape: spires, colour: "#30161e", base: 0.1, height: 0.36, drift: 0.32}
    ground: ":resources:images/tiles/stoneCenter.png"
    ground_tint: "#a88c94"
    rim: "#24141c"
    turf: "#c9a59a"
    liquid: "#ff8a2a"
    back_walls: false
    scenery:
      - {image: ":resources:images/tiles/rock.png", height: 0.4, chance: 0.08, tint: "#b89090"}
    motes: "#ffb04a"
    motes_fall: -1.2
