# The first twenty minutes: out of the station, over a reef, past ore and a wreck, through kelp and under the arch.
version: 1
size: 128
biome: shallow
ground: { relief: 0.55 }

station:
  modules: 7
  set: { wear: 0.35 }
  dock: { archetype: submarine, set: { glaze: midnight, enamel: orange, metal: brass }, picture: false }

zones:
  yard: { along: [0, 0.04], radius: 24, picture: false }
  meadow: { along: [0.05, 0.11], radius: 10 }
  reef: { along: [0.14, 0.25], radius: 13 }
  terraces: { along: [0.29, 0.43], radius: 13 }
  debris: { along: [0.53, 0.6], radius: 10, picture: false }
  kelp-forest: { along: [0.67, 0.77], radius: 15 }
  garden: { along: [0.84, 1], radius: 13, picture: false }
  gorge: { along: [0, 1], radius: 13, picture: false }
  lagoon: { along: [0.25, 0.29], radius: 21, picture: false }
  bay: { along: [0.52, 0.58], radius: 18, picture: false }
  cove: { along: [0.96, 1], radius: 19, picture: false }
  shelves: { along: [0, 1], radius: 36, picture: false }
  wayside: { along: [0, 1], radius: 9, picture: false }
  banks: { along: [0, 1], radius: 19, picture: false }

place:
  - archetype: cave-arch
    seeds: 3
    set: { size: 16, form: tower }
    along: 0.97
    turn: 180
    across: true
    # The lamps of the arch, the wreck and the ore are what the sand throws back into their shade.
    lamp: { at: [0, 4, 5], color: [2.6, 2, 1.3], reach: 12 }
    amid: { boulder: 16, table: 12, fan: 16, staghorn: 16, organ: 12, weed: 40 }
    overgrown: { kelp: 4, table: 40, fan: 60, staghorn: 30, organ: 30, wrack: 70, anemone: 80, weed: 500 }
  - archetype: wreck
    seeds: 5
    set: { module: pressure-door, event: shear, age: 0.58, ground: none }
    grade: { value: 1.35 }
    along: 0.54
    leeway: 7
    aside: -3.5
    turn: 215
    tilt: [13, -4]
    front: 36
    sunny: true
    above: -0.85
    scale: 1.85
    lamp: { at: [2.4, 2.6, 1.2], color: [1.4, 0.9, 0.55], reach: 4.6 }
    amid:
      { boulder: 40, crate: 16, table: 8, fan: 8, staghorn: 16, organ: 8, brain: 8, weed: 90, grass: 200, shingle: 80 }
    overgrown: { table: 4, fan: 8, staghorn: 6, wrack: 16, sponge: 36, anemone: 14, weed: 80, tuft: 110 }
  - archetype: submarine
    set: { glaze: midnight, enamel: orange, metal: brass }
    along: 0.25
    leeway: 5
    aside: 1.5
    above: 2.1
    turn: 132
    tilt: [-7, 5]
    front: 42
    sunny: true
    picture: true
    lamp: { at: [0, 0.6, 3.2], color: [2.4, 1.8, 1.1], reach: 6 }
    amid: { boulder: 30, table: 14, fan: 10, brain: 8, staghorn: 30, anemone: 20, weed: 50, grass: 160, shingle: 50 }
  - name: ore
    archetype: rock
    seeds: 2
    quality: 0.3
    grade: { value: 1.3 }
    set: { size: 4, height: 0.75 }
    along: 0.39
    leeway: 5
    aside: -2.7
    turn: 208
    front: 0
    sunny: true
    picture: true
    above: -0.1
    lamp: { at: [0, 3.2, 1.8], color: [2.2, 0.9, 3.4], reach: 3.6 }
    amid: { boulder: 10, amethyst: 6, staghorn: 10, anemone: 20, weed: 40, red-grass: 30, grass: 40, shingle: 30 }
    overgrown: { amethyst: 16, sponge: 12, weed: 20, tuft: 40 }

grow:
  - {
      name: stack,
      archetype: rock,
      seeds: 2,
      quality: 0,
      grade: { value: 1.15 },
      set: { size: 5.5, height: 1 },
      density: 0.008,
      zone: shelves,
      height: [2.5, 30],
      slope: 90,
      scale: [0.9, 1.9],
    }
  - {
      name: crag,
      archetype: rock,
      seeds: 1,
      quality: 0,
      grade: { value: 1.15 },
      set: { size: 5.5, height: 0.45 },
      density: 0.016,
      zone: shelves,
      on: rock,
      slope: 90,
      scale: [0.7, 1.6],
    }
  - {
      name: ledge,
      archetype: rock,
      seeds: 5..7,
      quality: 0,
      grade: { value: 1.15 },
      set: { size: 3.2, height: 0.6 },
      density: 0.9,
      zone: [gorge, lagoon, bay, cove],
      slope: [32, 90],
      scale: [0.7, 1.25],
    }
  - {
      name: boulder,
      archetype: rock,
      seeds: 3..4,
      quality: 0,
      grade: { value: 1.15 },
      set: { size: 1.6, height: 0.45 },
      density: 0.1,
      zone: [yard, gorge],
      slope: 40,
      clumps: 6,
      cover: 0.55,
      scale: [0.4, 1.4],
    }
  - {
      name: knoll,
      archetype: rock,
      seeds: 12,
      quality: 0,
      grade: { value: 1.15 },
      set: { size: 2, height: 0.45 },
      density: 0.2,
      zone: yard,
      on: sand,
      clumps: 6,
      cover: 0.5,
      scale: [0.5, 1.9],
    }
  - {
      archetype: crate,
      seeds: 2,
      grade: { saturation: 0.6, value: 0.8 },
      set: { wear: 1 },
      density: 0.01,
      zone: debris,
      on: [sand, rubble],
      scale: [1, 1],
    }
  - {
      name: amethyst,
      archetype: ore-node,
      seeds: 1..2,
      quality: 0,
      set: { mineral: amethyst, size: 1.4, richness: 1 },
      density: 0.002,
      zone: [terraces, bay],
      on: [rock, rubble],
      scale: [0.4, 1.1],
      lamp: { at: [0, 1.5, 0], color: [0.8, 0.45, 1.5], reach: 2 },
    }

  - {
      name: reef-fish,
      archetype: fish,
      seeds: [2, 6],
      quality: 0,
      set: { form: reef },
      density: 0.009,
      zone: [yard, banks],
      school: 16,
      slope: 90,
      scale: [0.8, 1.2],
    }
  - {
      name: hunter,
      archetype: fish,
      seeds: 6,
      quality: 0,
      set: { form: predator, animation: skin },
      density: 0.01,
      zone: [terraces, bay, kelp-forest, garden],
      school: 1,
      slope: 90,
      scale: [2.2, 3.2],
    }
  - {
      archetype: crab,
      quality: 0,
      density: 0.03,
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
      density: 0.6,
      zone: kelp-forest,
      slope: 50,
      clumps: 6,
      cover: 0.9,
      scale: [0.7, 1.6],
    }
  - {
      name: table,
      archetype: plate-coral,
      seeds: 1..2,
      quality: 0,
      set: { size: 1.8, hue: [amber, jade] },
      density: 0.35,
      zone: [yard, reef, lagoon, terraces, garden, debris],
      on: [rock, rubble],
      slope: 65,
      perch: true,
      clumps: 7,
      cover: 0.5,
      scale: [0.6, 1.6],
    }
  - {
      name: fan,
      archetype: fan-coral,
      seeds: 1..2,
      quality: 0,
      set: { size: 1.5, hue: [rose, violet] },
      density: 0.5,
      zone: [yard, reef, lagoon, terraces, garden, debris],
      on: rock,
      slope: 65,
      perch: true,
      clumps: 5,
      cover: 0.45,
      scale: [0.7, 1.7],
    }
  - {
      name: brain,
      archetype: massive-coral,
      quality: 0,
      set: { size: 1.2, hue: amber },
      density: 0.2,
      zone: [yard, banks],
      on: [rock, rubble],
      clumps: 6,
      cover: 0.4,
      scale: [0.5, 1.7],
    }
  - {
      name: staghorn,
      archetype: branching-coral,
      seeds: 1..3,
      quality: 0,
      set: { form: staghorn, size: 1.3, hue: [violet, rose, amber] },
      density: 0.8,
      zone: [yard, reef, lagoon, terraces, garden, debris],
      on: [rock, rubble],
      slope: 65,
      perch: true,
      clumps: 4,
      cover: 0.5,
      scale: [0.7, 1.6],
    }

  - {
      name: organ,
      archetype: ground-cover,
      seeds: 3,
      quality: 0,
      set: { form: sponges, hue: amber, size: 2 },
      density: 0.1,
      zone: terraces,
      slope: 40,
      scale: [0.7, 1.4],
    }
  - {
      name: sponge,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: sponges, hue: [amber, violet], size: 0.9 },
      density: 0.7,
      zone: [yard, gorge],
      on: [rock, rubble],
      slope: 90,
      perch: true,
      clumps: 3,
      cover: 0.35,
      scale: [0.6, 1.9],
    }
  - {
      name: anemone,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: anemones, hue: [violet, rose], size: 0.9 },
      density: 1.2,
      zone: [yard, gorge],
      on: [rock, rubble],
      slope: 90,
      perch: true,
      clumps: 3,
      cover: 0.35,
      scale: [0.6, 1.4],
    }
  - {
      name: weed,
      archetype: ground-cover,
      seeds: 1..3,
      quality: 0,
      grade: { saturation: 1, value: 0.55 },
      set: { form: weed, hue: [rose, jade, amber], size: 1 },
      density: 1.8,
      zone: [yard, banks],
      on: [rock, rubble],
      slope: 90,
      perch: true,
      clumps: 4,
      cover: 0.6,
      scale: [0.5, 1.6],
    }
  - {
      name: tuft,
      archetype: ground-cover,
      seeds: 4..5,
      quality: 0,
      grade: { saturation: 1, value: 0.55 },
      set: { form: weed, hue: [amber, violet], size: 0.55 },
      density: 5,
      zone: [yard, wayside],
      beside: 0.3,
      slope: 90,
      perch: true,
      clumps: 2.5,
      cover: 0.55,
      scale: [0.6, 1.5],
    }
  - {
      name: wrack,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: wrack, hue: [amber, jade], size: 2 },
      density: 0.3,
      zone: kelp-forest,
      slope: 50,
      clumps: 5,
      cover: 0.75,
      scale: [0.6, 1.6],
    }
  - {
      name: thicket,
      archetype: ground-cover,
      seeds: 3,
      quality: 0,
      set: { form: wrack, hue: jade, size: 1.6 },
      density: 0.35,
      zone: shelves,
      height: [3, 20],
      clumps: 11,
      cover: 0.25,
      scale: [0.5, 1.3],
    }
  - {
      name: eelgrass,
      archetype: ground-cover,
      seeds: 4,
      quality: 0,
      set: { form: grass, hue: jade, size: 2.2 },
      density: 1.6,
      zone: [yard, meadow, reef, lagoon],
      slope: 50,
      clumps: 5,
      cover: 0.65,
      scale: [0.7, 1.3],
    }
  - {
      name: red-grass,
      archetype: ground-cover,
      seeds: 3,
      quality: 0,
      set: { form: grass, hue: rose, size: 1.4 },
      density: 3,
      zone: [terraces, garden],
      slope: 50,
      clumps: 8,
      cover: 0.35,
      scale: [0.6, 1.4],
    }
  - {
      name: grass,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: grass, hue: jade, size: 1.4 },
      density: 3,
      zone: [yard, banks],
      slope: 50,
      clumps: 6,
      cover: 0.45,
      scale: [0.55, 1.4],
    }
  - {
      name: shingle,
      archetype: ground-cover,
      seeds: 1..2,
      quality: 0,
      set: { form: shingle, hue: [rose, violet], size: 1.3 },
      density: 0.7,
      zone: [yard, wayside],
      on: [sand, rubble],
      clumps: 4,
      cover: 0.55,
      scale: [0.7, 1.5],
    }
