# An epoxy panel on a heated tool that is 20 K cooler at one end. Is all of it cured within the hour?
physics: cure
mesh:
  box: {size: [2 m, 1 m], cells: [40, 20]}
resin:
  rate: 2e6 1/s
  activation: 8000 K
  order: 1.5
temperature: (120 - 10*x) degC
time: {end: 1 h, steps: 360}
