# Deep and dark, and lit by its own life.
version: 1
size: 128
biome: abyss
ground: { relief: 0.6, rock: 0.85, stone: basalt }
defaults:
  grade: { biome: twilight }

station:
  modules: 5
  set: { wear: 0.7 }

zones:
  yard: { along: [0, 0.05], radius: 24, picture: false }
  gorge: { along: [0.04, 0.14], radius: 10 }
  meadow: { along: [0.15, 0.26], radius: 14 }
  grove: { along: [0.29, 0.39], radius: 9 }
  chimneys: { along: [0.44, 0.68], radius: 14 }
  seam: { along: [0.72, 0.84], radius: 7 }
  grave: { along: [0.93, 1], radius: 11, picture: false }
  cove: { along: [0.96, 1], radius: 18, picture: false }
  wayside: { along: [0, 1], radius: 9, picture: false }
  banks: { along: [0, 1], radius: 14, picture: false }

place:
  - {
      name: great-vent,
      archetype: vent,
      seeds: 15,
      set: { heat: 1 },
      along: 0.55,
      aside: 2.5,
      turn: 180,
      scale: 1.6,
      lamp: { at: [1, 1.3, 2.4], color: [7.5, 2.1, 0.45], reach: 7 },
    }
  - { name: young-vent, archetype: vent, seeds: 4, set: { height: 3, heat: 1 }, along: 0.575, aside: -3 }
  - {
      archetype: wreck,
      set: { module: airlock, event: shear, age: 0.5, paint: ivory },
      along: 0.98,
      aside: 2.5,
      turn: 40,
      scale: 1.15,
      lamp: { at: [0.7, 1.6, -1.7], color: [7, 3.2, 1], reach: 9 },
    }

grow:
  - {
      archetype: vent,
      seeds: 1..2,
      quality: 0.3,
      set: { heat: 0.65 },
      density: 0.022,
      zone: chimneys,
      slope: 45,
      scale: [0.4, 1.5],
    }
  - {
      name: columns,
      archetype: rock,
      seeds: 1..2,
      quality: 0.3,
      set: { form: basalt, size: 5 },
      density: 0.014,
      on: rock,
      slope: 60,
      scale: [0.6, 1.5],
    }
  - {
      name: ledge,
      archetype: rock,
      seeds: 3..5,
      quality: 0,
      set: { form: basalt, size: 2.3, height: 0.85 },
      density: 2.1,
      zone: [banks, cove],
      on: rock,
      slope: [32, 90],
      scale: [0.55, 1.4],
    }
  - {
      name: stack,
      archetype: rock,
      seeds: 6,
      quality: 0,
      set: { form: basalt, size: 2.5, height: 0.4 },
      density: 0.09,
      zone: [yard, grave],
      on: sand,
      clumps: 9,
      scale: [0.5, 1.6],
    }
  - {
      name: scree,
      archetype: rock,
      seeds: 10..11,
      quality: 0,
      set: { form: basalt, size: 0.95, height: 0.6 },
      density: 1.6,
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
      set: { form: basalt, size: 0.6, height: 0.4 },
      density: 1.3,
      zone: [yard, wayside],
      on: [sand, rubble],
      clumps: 3.5,
      cover: 0.35,
      scale: [0.25, 1.8],
    }
  - {
      name: skirt,
      archetype: rock,
      seeds: 12,
      quality: 0,
      set: { form: basalt, size: 0.6, height: 0.35 },
      density: 1.2,
      zone: wayside,
      on: [sand, rubble],
      beside: 0.35,
      slope: 55,
      scale: [0.35, 0.9],
    }
  - {
      name: ore,
      archetype: ore-node,
      seeds: 1..2,
      set: { mineral: [fluorite, amethyst], richness: 1 },
      density: 0.08,
      zone: seam,
      slope: 50,
      scale: [0.9, 1.4],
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
  - { archetype: crab, set: { form: spider }, density: 0.07, zone: [meadow, chimneys], slope: 15, scale: [1, 1.6] }

  - {
      archetype: kelp,
      seeds: 1..2,
      quality: 0.3,
      set: { size: 3.5 },
      density: 0.3,
      zone: [yard, grove, grave],
      on: rock,
      slope: 60,
      perch: true,
      clumps: 5,
      cover: 0.6,
      scale: [0.5, 1.4],
    }
  - {
      name: fan,
      archetype: fan-coral,
      seeds: 1..2,
      quality: 0.3,
      set: { size: 1.6, hue: [violet, rose] },
      density: 0.5,
      zone: banks,
      on: rock,
      slope: 65,
      perch: true,
      clumps: 6,
      cover: 0.45,
      scale: [0.6, 1.5],
    }
  - {
      name: yard-fan,
      archetype: fan-coral,
      seeds: 3,
      set: { size: 1.3, hue: amber },
      density: 0.45,
      zone: [yard, gorge, meadow, grave],
      clumps: 6,
      cover: 0.3,
      scale: [0.5, 1.5],
    }
  - {
      name: plate,
      archetype: plate-coral,
      quality: 0.3,
      set: { hue: violet },
      density: 0.5,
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
      density: 1.2,
      zone: [yard, banks],
      beside: 1.2,
      slope: 65,
      perch: true,
      clumps: 6,
      cover: 0.4,
      scale: [0.7, 2],
    }
  - {
      name: sand-tube,
      archetype: branching-coral,
      seeds: 6..7,
      quality: 0.3,
      set: { form: tube, hue: [jade, amber] },
      density: 0.5,
      zone: wayside,
      on: [sand, rubble],
      clumps: 3.5,
      cover: 0.35,
      scale: [0.7, 1.9],
    }
  - {
      name: staghorn,
      archetype: branching-coral,
      seeds: 3,
      quality: 0.3,
      set: { form: staghorn, hue: jade },
      density: 2.5,
      zone: [yard, banks],
      beside: 0.7,
      slope: 50,
      clumps: 5,
      cover: 0.45,
      scale: [0.6, 1.7],
    }
