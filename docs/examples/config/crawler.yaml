# yaml-language-server: $schema=../../../assets/schemas/archetype.json
# Goes round and round whatever it is put on: floors, walls and ceilings.
health: 2
body: {width: 0.8, height: 0.7}
movement: {clings: true, walk_speed: 2.5}
attack: {kind: contact}
start: crawl
states:
  crawl: {do: walk, tags: [calm]}
look: {sprite: worm_pink}
