# The first twenty minutes: out of the station, over a reef, past ore and a wreck, through kelp and under the arch.
version: 1
size: 128
biome: shallow

station:
  modules: 9
  set: { wear: 0.35 }
  dock: { archetype: submarine, set: { enamel: orange, metal: silver } }

zones:
  yard: { along: [0, 0.04], radius: 24, picture: false }
  reef: { along: [0.1, 0.26], radius: 13 }
  terraces: { along: [0.26, 0.4], radius: 13 }
  debris: { along: [0.46, 0.66], radius: 8 }
  kelp-forest: { along: [0.66, 0.76], radius: 12 }
  garden: { along: [0.86, 1], radius: 13, picture: false }
  gorge: { along: [0, 1], radius: 12, picture: false }
  bay: { along: [0.52, 0.58], radius: 18, picture: false }
  cove: { along: [0.96, 1], radius: 19, picture: false }
  shelves: { along: [0, 1], radius: 36, picture: false }
  wayside: { along: [0, 1], radius: 9, picture: false }
  banks: { along: [0, 1], radius: 19, picture: false }

place:
  - { archetype: cave-arch, seeds: 11, set: { size: 18, form: tower }, along: 0.97, across: true }
  - {
      archetype: wreck,
      set: { module: corridor, age: 0.6 },
      along: 0.55,
      aside: 3,
      turn: 35,
      scale: 1.3,
      # What the sand throws back into its torn side, which at some seeds faces away from the sun.
      lamp: { at: [1.6, 1.7, -1.4], color: [1.3, 1.15, 0.85], reach: 6 },
    }
  - { archetype: ore-node, set: { mineral: amethyst, size: 1.8, richness: 1 }, along: 0.38, aside: -3 }

grow:
  - {
      name: crag,
      archetype: rock,
      seeds: 1..2,
      quality: 0,
      set: { size: 5.5, height: 0.45 },
      density: 0.024,
      zone: shelves,
      on: rock,
      slope: 60,
      scale: [0.6, 1.6],
    }
  - {
      name: ledge,
      archetype: rock,
      seeds: 5..7,
      quality: 0,
      set: { size: 2.3, height: 0.8 },
      density: 1.7,
      zone: [gorge, bay, cove],
      on: rock,
      slope: [34, 90],
      scale: [0.55, 1.4],
    }
  - {
      name: boulder,
      archetype: rock,
      seeds: 3..4,
      quality: 0,
      set: { size: 1.8, height: 0.42 },
      density: 0.05,
      zone: shelves,
      slope: 65,
      clumps: 7,
      cover: 0.45,
      scale: [0.5, 1.5],
    }
  - { archetype: crate, seeds: 2, set: { wear: 0.9 }, density: 0.02, zone: debris, on: [sand, rubble], scale: [1, 1] }
  - {
      name: knoll,
      archetype: rock,
      seeds: 12,
      quality: 0,
      set: { size: 2, height: 0.45 },
      density: 0.2,
      zone: [yard, debris, garden],
      on: [sand, rubble],
      clumps: 8,
      cover: 0.4,
      scale: [0.5, 1.6],
    }
  - {
      name: scree,
      archetype: rock,
      seeds: 10..11,
      quality: 0,
      set: { size: 0.95, height: 0.6 },
      density: 0.9,
      zone: wayside,
      on: [rock, rubble],
      slope: [16, 90],
      scale: [0.45, 1.5],
    }
  - {
      name: stone,
      archetype: rock,
      seeds: 8..9,
      quality: 0,
      set: { size: 0.6, height: 0.35 },
      density: 1.3,
      zone: wayside,
      on: [sand, rubble],
      clumps: 3.5,
      cover: 0.35,
      scale: [0.22, 1.2],
    }
  - {
      name: skirt,
      archetype: rock,
      seeds: 13,
      quality: 0,
      set: { size: 0.6, height: 0.4 },
      density: 1.2,
      zone: wayside,
      on: [sand, rubble],
      beside: 0.3,
      slope: 55,
      scale: [0.35, 0.9],
    }
  - { name: ore, archetype: ore-node, seeds: 2, set: { mineral: pyrite }, density: 0.002, on: [rock, rubble] }

  - {
      name: reef-fish,
      archetype: fish,
      seeds: 1..2,
      quality: 0,
      set: { form: reef },
      density: 0.009,
      zone: [yard, reef, terraces, garden],
      school: 16,
      slope: 90,
      scale: [0.8, 1.2],
    }
  - {
      name: hunter,
      archetype: fish,
      quality: 0,
      set: { form: predator },
      density: 0.005,
      zone: [kelp-forest, debris],
      school: 3,
      slope: 90,
    }
  - {
      archetype: crab,
      quality: 0.3,
      density: 0.05,
      zone: [reef, terraces, debris],
      on: [sand, rubble],
      slope: 15,
      scale: [1, 1.5],
    }

  - {
      archetype: kelp,
      seeds: 1..2,
      quality: 0,
      set: { size: 7, age: 0.8, current: 0.15 },
      density: 0.55,
      zone: kelp-forest,
      slope: 50,
      perch: true,
      clumps: 6,
      cover: 0.85,
      scale: [0.55, 1.5],
    }
  - {
      name: table,
      archetype: plate-coral,
      seeds: 1..2,
      quality: 0.3,
      set: { size: 1.8, hue: [amber, jade] },
      density: 0.7,
      zone: [reef, terraces, garden, debris],
      on: rock,
      slope: 65,
      perch: true,
      clumps: 7,
      cover: 0.55,
      scale: [0.6, 1.6],
    }
  - {
      name: fan,
      archetype: fan-coral,
      seeds: 1..3,
      quality: 0.3,
      set: { size: 1.5, hue: [rose, violet, amber] },
      density: 0.55,
      zone: [reef, terraces, garden, debris],
      on: rock,
      slope: 65,
      perch: true,
      clumps: 5,
      cover: 0.45,
      scale: [0.6, 1.5],
    }
  - {
      name: brain,
      archetype: massive-coral,
      seeds: 1..2,
      quality: 0.3,
      set: { size: 1.2, hue: [amber, jade] },
      density: 0.3,
      on: rock,
      slope: 32,
      clumps: 6,
      cover: 0.4,
      scale: [0.4, 1.7],
    }
  - {
      name: staghorn,
      archetype: branching-coral,
      seeds: 1..4,
      quality: 0.3,
      set: { form: staghorn, size: 1.3, hue: [violet, rose, amber, jade] },
      density: 1.7,
      zone: [reef, terraces, garden, debris],
      on: [rock, rubble],
      slope: 65,
      perch: true,
      clumps: 4,
      cover: 0.65,
      scale: [0.6, 1.6],
    }
  - {
      name: tube,
      archetype: branching-coral,
      seeds: 4..5,
      quality: 0.3,
      set: { form: tube, hue: [rose, amber] },
      density: 2,
      zone: [reef, terraces, garden, debris],
      on: [rock, rubble],
      slope: 65,
      perch: true,
      clumps: 4,
      cover: 0.3,
      scale: [0.7, 1.7],
    }
  - {
      name: yard-table,
      archetype: plate-coral,
      seeds: 3..4,
      quality: 0.3,
      set: { size: 1.6, hue: [amber, jade] },
      density: 0.35,
      zone: [yard, debris, garden],
      perch: true,
      beside: 1,
      clumps: 8,
      scale: [0.5, 1.4],
    }
  - {
      name: yard-coral,
      archetype: branching-coral,
      seeds: 5..6,
      quality: 0.3,
      set: { form: staghorn, size: 1.1, hue: [rose, violet] },
      density: 0.9,
      zone: [yard, debris, garden],
      perch: true,
      beside: 1.6,
      clumps: 5,
      cover: 0.5,
      scale: [0.5, 1.5],
    }
  - {
      name: young-kelp,
      archetype: kelp,
      seeds: 3..4,
      quality: 0,
      set: { size: 1.6 },
      density: 1.1,
      zone: banks,
      beside: 0.8,
      slope: 50,
      clumps: 5,
      cover: 0.45,
      scale: [0.35, 1.1],
    }
  - {
      name: finger,
      archetype: branching-coral,
      seeds: 3..4,
      quality: 0.3,
      set: { form: finger, hue: [rose, jade] },
      density: 2,
      zone: wayside,
      on: [rock, rubble],
      slope: 65,
      perch: true,
      clumps: 5,
      cover: 0.4,
      scale: [0.7, 1.6],
    }
