# A die for a catheter with two D-shaped lumens, as first drawn: the land is parallel all round. The septum's gap is
# narrower than the wall's, so the septum is starved, and the line would draw it thin. after.yaml cures that.
physics: flow

mesh:
  file: die.geo           # a quarter of the die
  unit: mm
  parameters:
    relief: 0.6           # the septum's gap where the land begins; at the exit it is 0.6 too

fluid:                    # round figures for a polyurethane at its die temperature: put in your grade's
  density: 1050 kg/m^3
  viscosity: {model: cross, zero_shear: 1800 Pa*s, time_constant: 0.02 s, index: 0.35}

boundaries:
  inlet: {type: inlet, mass_flow: (2/4) kg/h}    # a quarter of the throughput
  exit:
    type: outlet
    line_speed: 8 m/min
    zones:
      septum: {box: [[0, 0], [3.28 mm, 0.3 mm]]}
      wall:               # all the rest; a zone may reach beyond the outlet
        polygon: [[3.28 mm, 0], [5 mm, 0], [5 mm, 5 mm], [0, 5 mm], [0, 1 mm], [3.28 mm, 0.3 mm]]
  pin: {type: wall}
  bore: {type: wall}
  mirrors: {type: symmetry}
