about: >-
  Half a slit, with the melt fitted to a table that was made from a power law and Arrhenius's shift. The flow rate is
  that of the closed form. Its wall's shear rate is 47 1/s, and 14,700 1/s at ten times the pressure, beyond the table.
runs:
  - deck: deck.yaml
    expect:
      fit.consistency: {value: 20000, rtol: 0.0001}
      fit.index: {value: 0.4, rtol: 0.0001}
      fit.activation: {value: 4000, rtol: 0.0001}
      fit.worst_error: {max: 0.0001}
      boundaries.xmax.flow_rate: {value: 1.035e-5, rtol: 0.005}
      warnings.length: {equals: 0}
  - deck: deck.yaml
    set: {boundaries.xmin.pressure: 50 bar}
    expect:
      warnings.length: {equals: 1}
