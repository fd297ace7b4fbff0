# yaml-language-server: $schema=schemas/themes.json
themes:
  burrow:
    extends: cave
    turf: "#7fb069"
    motes: "#e6ff8a"
    # ground: dirt.png
    # backdrop: [far.png, {image: near.png, drift: 0.4}]
    # props: {coin: gem.png}
