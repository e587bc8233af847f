# A carbon panel of 1.2 m by 0.8 m with a window, injected from its left edge.
# How long does it take to fill, and where does the vent belong?
physics: infusion

mesh:
  file: panel.geo
  unit: mm
  parameters: {h: 6.3}    # the cell size; try --set mesh.parameters.h=3.2

resin:
  viscosity: 120 mPa*s

preforms:                 # by the groups of panel.geo
  skin:
    permeability: [2.4e-10, 0.8e-10]    # m^2, along and across the fibres
    direction: [cos(pi/6), sin(pi/6), 0]
    porosity: 0.5
    thickness: 3 mm
  pad:                    # thicker and tighter, around the window
    permeability: 6.0e-11
    porosity: 0.42
    thickness: 6 mm
  edge_gap:               # where the fabric falls short of the mould's wall, resin races ahead
    permeability: 1.0e-7
    porosity: 1
    thickness: 3 mm

gates:
  inlet: {pressure: 3 bar}    # absolute; the mould is under vacuum

sensors:                  # in metres
  before_window: [0.42, 0.42, 0]
  behind_window: [0.82, 0.45, 0]
  above_window: [0.62, 0.72, 0]
  far_side: [1.1, 0.3, 0]
