op: logical_not
doc: Whether each element is false.
types:
  T: [bool]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
examples:
  - given: {x: [true, false]}
    expect: {y: [false, true]}
