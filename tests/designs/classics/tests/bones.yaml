# yaml-language-server: $schema=../../../../assets/schemas/test.json
name: A skeleton gets up again
level:
  grid: |
    #.Pb.#
    ######
  legend: {b: {enemy: bones}}
inputs: 1 A, 200 -
expect:
  - eventually: [alive(bones) == 0, alive(bones) == 1]
  - {never: alive(bones) == 1, after: 0.5, before: 2}
