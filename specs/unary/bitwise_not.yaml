op: bitwise_not
doc: Every bit of x inverted, in two's complement. For booleans it is `logical_not`.
types:
  T: [integer, bool]
inputs:
  x: {dtype: T}
outputs:
  y:
    dtype: T
    shape: shape(x)
examples:
  - dtype: int32
    given: {x: [0, 12, -1]}
    expect: {y: [-1, -13, 0]}
  - dtype: uint8
    given: {x: [0, 12]}
    expect: {y: [255, 243]}
  - dtype: bool
    given: {x: [true, false]}
    expect: {y: [false, true]}
