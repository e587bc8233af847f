# The hull of dry-spot.yaml, with one more vent where that deck traps its air. The vent is clamped once it is wet,
# so that it draws no resin.
physics: infusion

mesh:
  file: hull.geo
  parameters: {h: 0.05}   # m

gravity: [0, 0, -9.81]

resin:                    # round figures for a slow vinyl ester: put in your grade's
  density: 1100 kg/m^3
  viscosity: {table: [[0, 220 mPa*s], [60 min, 300 mPa*s], [90 min, 600 mPa*s]]}
  gel_time: 90 min

materials:
  glass: {permeability: [8e-11, 4e-11, 2e-12], fibre_fraction: 52 %}
  net: {permeability: 4e-9, porosity: 85 %}

preforms:
  skin:
    direction: {along: keel}
    layup:                # from the mould up
      - {material: glass, thickness: 2 mm}
      - {material: glass, thickness: 1.5 mm, angle: 45 deg}
      - {material: glass, thickness: 1.5 mm, angle: -45 deg}
      - {material: net, thickness: 1 mm}
  pad:
    direction: {along: keel}
    layup:
      - {material: glass, thickness: 6 mm}
      - {material: glass, thickness: 6 mm, angle: 90 deg}

channels:
  keel: {diameter: 20 mm}
  bilge_branches: {diameter: 16 mm}
  side_branches: {diameter: 16 mm}

gates:                    # open buckets on the floor, level with the keel
  keel_feed:
    pressure: 1 atm
    height: 0
    hose: {length: 4 m, diameter: 25 mm}
  bilge_feed:
    pressure: 1 atm
    height: 0
    hose: {length: 4 m, diameter: 25 mm}
    open: {when_wet: past_bilge, delay: 30 s}
  side_feed:
    pressure: 1 atm
    height: 0
    hose: {length: 4 m, diameter: 25 mm}
    open: {when_wet: past_side, delay: 30 s}

vents:
  sheer: {pressure: 200 mbar}   # no lower, or the styrene boils
  pad: {at: [3.7, 0.94, 0.64], radius: 4 cm, pressure: 200 mbar, close: {when_wet: pad}}

sensors:
  past_bilge: [5, -0.654, 0.383]
  past_side: [5, -1.069, 0.941]
