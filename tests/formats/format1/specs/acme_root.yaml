op: acme_root
doc: The cube root.
types:
  T: floating
inputs:
  x: {dtype: T}
outputs:
  y: {dtype: T, shape: shape(x)}
reference: {function: cube_root, error: 8, magnitude: root_size, approximate: true, kind: elementwise}
examples:
  - given: {x: [-8, 27]}
    expect: {y: [-2, 3]}
