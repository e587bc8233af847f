# A spar cap of 3 m, injected by one pump through three gates in turn. Each opens once the resin has passed it, so
# no air is caught between two fronts. To see what that gains, leave the first gate alone:
#
#     --set gates.second=null --set gates.third=null --set gates.xmin.close=null
physics: infusion

mesh:
  box: {size: [3 m, 200 mm], cells: [300, 20]}

resin:
  viscosity: 180 cP

preforms:
  box:
    permeability: [150 darcy, 40 darcy]
    porosity: 45 %
    thickness: 0.012 - 0.002*x    # m: the plies drop off towards the tip

gates:
  xmin:
    flow_rate: 0.2 L/min
    max_pressure: 6 bar
    close: {when_wet: past_second}
  second:
    at: [1, 0.1]
    radius: 25 mm
    flow_rate: 0.2 L/min
    max_pressure: 6 bar
    open: {when_wet: past_second}
    close: {when_wet: past_third}
  third:
    at: [2, 0.1]
    radius: 25 mm
    flow_rate: 0.2 L/min
    max_pressure: 6 bar
    open: {when_wet: past_third}

vents:
  xmax: {}
cavity_pressure: 0

sensors:
  past_second: [1.1, 0.1]
  past_third: [2.1, 0.1]

time:
  step: 30 s    # between the rows of history.csv
