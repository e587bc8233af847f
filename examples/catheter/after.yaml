# The die of before.yaml, balanced. The flat faces of the pins are ground back upstream, so that the melt reaches the
# septum more easily; the exit is unchanged. The relief was found by trying values until `imbalance` was small:
#
#     --set mesh.parameters.relief=0.9
#
# A balance holds for one melt and one throughput. To see that it is not the mesh's, --set mesh.parameters.n=12
physics: flow

mesh:
  file: die.geo           # a quarter of the die
  unit: mm
  parameters:
    relief: 1.0           # the septum's gap where the land begins; at the exit it is still 0.6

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
