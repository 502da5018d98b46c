# Deep and dark, and lit by its own life.
version: 1
size: 128
biome: abyss
ground: { relief: 0.55, rock: 0.85, stone: basalt }
defaults:
  grade: { biome: twilight }

station:
  modules: 5
  set: { wear: 0.7 }

zones:
  yard: { along: [0, 0.05], radius: 24, picture: false }
  gorge: { along: [0.08, 0.17], radius: 10 }
  meadow: { along: [0.21, 0.3], radius: 13 }
  grove: { along: [0.33, 0.41], radius: 10 }
  chimneys: { along: [0.47, 0.64], radius: 12 }
  lode: { along: [0.7, 0.82], radius: 11, picture: false }
  grave: { along: [0.93, 1], radius: 11, picture: false }
  cove: { along: [0.96, 1], radius: 18, picture: false }
  wayside: { along: [0, 1], radius: 9, picture: false }
  banks: { along: [0, 1], radius: 14, picture: false }

place:
  - {
      name: great-vent,
      archetype: vent,
      seeds: 15,
      set: { heat: 1, height: 7 },
      along: 0.55,
      aside: 2.5,
      turn: 180,
      lamp: { at: [0.8, 4.4, 1.8], color: [6, 1.7, 0.35], reach: 6.5 },
      amid: { stack: 30, tube: 14, anemone: 30, worms: 140, shingle: 40 },
      overgrown: { worms: 60, anemone: 30, sponge: 20 },
    }
  - &young
    name: young-vent
    archetype: vent
    seeds: 4
    set: { height: 3, heat: 1 }
    along: 0.575
    aside: -3
    lamp: { at: [0, 1.4, 1.3], color: [5, 1.5, 0.35], reach: 5.5 }
    amid: { worms: 40 }
  - { <<: *young, along: 0.16, aside: 2, turn: 150, scale: 1.2, picture: false }
  - name: seam
    archetype: rock
    seeds: 7
    quality: 0.3
    set: { form: basalt, size: 4.5, height: 0.7 }
    along: 0.73
    leeway: 6
    aside: -4.5
    turn: 235
    front: 0
    above: -0.3
    lamp: { at: [0.3, 2.4, 2.2], color: [1.5, 0.7, 2.6], reach: 6 }
    amid: { stack: 8, ore: 10, tall-kelp: 4, tube: 8, anemone: 10, weed: 30, grass: 30, shingle: 30 }
    overgrown: { ore: 18, anemone: 8, weed: 24 }
  - archetype: wreck
    set: { module: airlock, event: shear, age: 0.5, paint: ivory, ground: none }
    along: 0.98
    aside: 3
    turn: 40
    tilt: [10, 6]
    front: 68
    above: -0.4
    scale: 1.25
    lamp: { at: [0.7, 1.6, -1.7], color: [7, 3.2, 1], reach: 9 }
    amid: { stack: 20, tube: 16, fan: 6, sponge: 20, weed: 40, shingle: 30 }
    overgrown: { fan: 5, tube: 10, sponge: 20, anemone: 40, weed: 60 }

grow:
  - {
      archetype: vent,
      seeds: 1..2,
      quality: 0.3,
      set: { heat: 1 },
      density: 0.04,
      zone: chimneys,
      slope: 45,
      scale: [0.5, 1.4],
    }
  - {
      name: columns,
      archetype: rock,
      seeds: 1..2,
      quality: 0.3,
      set: { form: basalt, size: 5, height: 0.8 },
      density: 0.012,
      on: rock,
      slope: 90,
      scale: [0.6, 1.6],
    }
  - {
      name: ledge,
      archetype: rock,
      seeds: 3..5,
      quality: 0,
      set: { form: basalt, size: 2.8, height: 0.7 },
      density: 1.4,
      zone: [banks, cove],
      slope: [30, 90],
      scale: [0.65, 1.2],
    }
  - {
      name: scree,
      archetype: rock,
      seeds: 8,
      quality: 0,
      set: { form: basalt, size: 1.4, height: 0.9 },
      density: 1.5,
      zone: wayside,
      slope: [28, 90],
      scale: [0.7, 1.4],
    }
  - {
      name: stack,
      archetype: rock,
      seeds: 6,
      quality: 0,
      set: { form: basalt, size: 1.6, height: 0.45 },
      density: 0.12,
      zone: [yard, wayside],
      clumps: 7,
      cover: 0.4,
      scale: [0.4, 1.5],
    }
  - {
      name: ore,
      archetype: ore-node,
      seeds: 1..2,
      quality: 0,
      set: { mineral: [fluorite, amethyst], size: 1.4, richness: 1 },
      density: 0.025,
      zone: lode,
      slope: 50,
      scale: [0.4, 1.2],
      lamp: { at: [0, 1.6, 0], color: [0.8, 0.6, 1.9], reach: 4 },
    }

  - {
      archetype: fish,
      seeds: 1..2,
      quality: 0,
      set: { form: deep-sea },
      density: 0.014,
      zone: banks,
      school: 6,
      slope: 90,
      scale: [1, 1.7],
    }
  - {
      name: hunter,
      archetype: fish,
      seeds: 3,
      quality: 0,
      set: { form: deep-sea, animation: skin },
      density: 0.011,
      zone: wayside,
      school: 1,
      slope: 90,
      scale: [3.5, 5],
    }
  - { archetype: crab, set: { form: spider }, density: 0.05, zone: [meadow, chimneys], slope: 15, scale: [1, 1.6] }

  - {
      name: tall-kelp,
      archetype: kelp,
      seeds: 2,
      quality: 0.3,
      set: { size: 5 },
      density: 0.2,
      zone: grove,
      slope: 50,
      scale: [0.5, 1.3],
    }
  - {
      archetype: kelp,
      seeds: 1,
      quality: 0.3,
      set: { size: 3.5 },
      density: 0.2,
      zone: [yard, gorge, meadow, lode, cove],
      on: rock,
      slope: 60,
      perch: true,
      clumps: 5,
      cover: 0.6,
      scale: [0.5, 1.4],
    }
  - {
      name: lantern,
      archetype: fan-coral,
      seeds: 3,
      quality: 0.3,
      set: { size: 2.4, hue: amber },
      density: 0.2,
      zone: meadow,
      slope: 50,
      scale: [0.5, 1.3],
      lamp: { at: [0, 1.1, 0.4], color: [3.2, 1.5, 0.4], reach: 4.5 },
    }
  - {
      name: fan,
      archetype: fan-coral,
      seeds: 1..3,
      quality: 0.3,
      set: { size: 1.6, hue: [violet, rose, amber] },
      density: 0.5,
      zone: [yard, banks],
      on: rock,
      slope: 65,
      perch: true,
      clumps: 6,
      cover: 0.45,
      scale: [0.6, 1.5],
    }
  - {
      name: plate,
      archetype: plate-coral,
      quality: 0.3,
      set: { hue: violet },
      density: 0.4,
      zone: banks,
      on: rock,
      slope: 65,
      perch: true,
      clumps: 8,
      cover: 0.35,
    }
  - {
      name: tube,
      archetype: branching-coral,
      seeds: 1..2,
      quality: 0.3,
      set: { form: tube, hue: [jade, amber] },
      density: 0.7,
      zone: [yard, banks],
      beside: 1.2,
      slope: 65,
      perch: true,
      clumps: 6,
      cover: 0.4,
      scale: [0.7, 2],
    }

  - {
      name: organ,
      archetype: ground-cover,
      seeds: 3,
      quality: 0,
      set: { form: sponges, hue: amber, size: 1.6 },
      density: 0.16,
      zone: gorge,
      slope: 40,
      scale: [0.6, 1.5],
    }
  - {
      name: wrack,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      grade: { biome: twilight, saturation: 0.75, value: 0.75 },
      set: { form: wrack, hue: [amber, violet], size: 1.2 },
      density: 0.3,
      zone: meadow,
      slope: 50,
      clumps: 5,
      cover: 0.5,
      scale: [0.6, 1.4],
    }
  - {
      name: sponge,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: sponges, hue: [amber, violet], size: 1 },
      density: 0.6,
      zone: [yard, banks],
      on: [rock, rubble],
      slope: 90,
      perch: true,
      clumps: 4,
      cover: 0.35,
      scale: [0.6, 1.8],
    }
  - {
      name: anemone,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: anemones, hue: [jade, rose], size: 0.9 },
      density: 1,
      zone: [yard, banks],
      on: [rock, rubble],
      slope: 90,
      perch: true,
      clumps: 4,
      cover: 0.3,
      scale: [0.6, 1.5],
    }
  - {
      name: weed,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: weed, hue: [rose, violet], size: 1 },
      density: 1.8,
      zone: [yard, banks],
      on: [rock, rubble],
      slope: 90,
      perch: true,
      clumps: 4,
      cover: 0.5,
      scale: [0.5, 1.5],
    }
  - {
      name: worms,
      archetype: ground-cover,
      seeds: 3,
      quality: 0,
      set: { form: grass, hue: amber, size: 1.2 },
      density: 2.5,
      zone: chimneys,
      slope: 50,
      clumps: 4,
      cover: 0.4,
      scale: [0.55, 1.2],
    }
  - {
      name: grass,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: grass, hue: violet, size: 1.4 },
      density: 3,
      zone: [yard, gorge, meadow, grove, lode, grave],
      slope: 50,
      clumps: 4,
      cover: 0.4,
      scale: [0.55, 1.4],
    }
  - {
      name: red-grass,
      archetype: ground-cover,
      seeds: 4,
      quality: 0,
      set: { form: grass, hue: rose, size: 1.1 },
      density: 2.5,
      zone: [lode, grave],
      slope: 50,
      clumps: 3,
      cover: 0.4,
      scale: [0.55, 1.3],
    }
  - {
      name: shingle,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: shingle, hue: [rose, jade], size: 1.5 },
      density: 1,
      zone: [yard, wayside],
      on: [sand, rubble],
      clumps: 4,
      cover: 0.65,
      scale: [0.6, 1.4],
    }
