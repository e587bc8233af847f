--set mesh.groups.gate.0.plane={x: 2 mm}
# A comment.
mesh:
  file: "my part.geo"
  unit: mm
  parameters: &numbers {h: 1/3, n: 2e1}
  size: {<<: *numbers, default: (3 + 1) mm}
  groups:
    gate:
      - {plane: {z: min}}
      - box: [[0, 0], [1 in, 2.5e-2, 3 µm]]
    NO: {face_at: [0,1,2]}
