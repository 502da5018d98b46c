# Lay it out with `meshkiln scene`, and change what you like. docs/reference/scenes.md has every key.
version: 1
size: 64
biome: shallow

# A is an airlock, + a joint or an end, - and | corridors, R a room, M a moon pool, and < > ^ v stairs.
station:
  plan: |
    R-+
      A

zones:
  reef: { along: [0.2, 1], radius: 16 }

# Each takes the keys of a recipe's entry, so `mesh: statue.glb` and `archetype: mine.ts` work too.
place:
  - { archetype: crate, along: 0.15, aside: 2, turn: 20 }

grow:
  - { archetype: rock, seeds: 1..2, set: { height: 0.8 }, density: 0.3, on: rock, slope: [20, 90], scale: [0.5, 2] }
  - { archetype: fish, set: { form: reef }, density: 0.006, zone: reef, school: 12 }
  - { archetype: kelp, set: { size: 3 }, density: 0.2, clumps: 9, cover: 0.3 }
  - {
      archetype: branching-coral,
      seeds: 1..3,
      density: 1,
      zone: reef,
      on: [rock, rubble],
      slope: 60,
      perch: true,
      clumps: 6,
    }
  - { name: weed, archetype: ground-cover, seeds: 1..2, set: { form: weed }, density: 1, on: [rock, rubble], clumps: 4 }
  - { name: grass, archetype: ground-cover, set: { form: grass, hue: jade }, density: 2.5, clumps: 6, cover: 0.4 }
