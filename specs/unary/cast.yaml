op: cast
doc: >-
  x in another dtype. A float becomes an integer by dropping its fraction, and anything but 0 becomes true,
  NaN included. A floating result is the nearest, or infinite if too large. An integer result has no right
  answer for NaN or for a value outside its range. Between floating dtypes, the gradient ignores the rounding.
  Past the range of a float8 dtype, the result is its largest number with `saturate`, and infinite or else NaN with
  `saturate` false. If `saturate` is left out, that result is not judged, since libraries differ. float4 always saturates.
  On the way to int4 or uint4, a fraction may also be rounded to the nearest.
types:
  T: [floating, integer, bool, float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz, float4_e2m1fn, int4, uint4]
inputs:
  x: {dtype: T}
attrs:
  dtype:
    type: dtype
    optional_choices: [float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz, float4_e2m1fn, int4, uint4]
  saturate: {type: bool, optional: true}
outputs:
  y:
    dtype: dtype
    shape: shape(x)
gradient:
  x: cast(dy, dtype(x))
draw:
  x: tensor_fitting(any_shape(), dtype)
  saturate: one_of(false, true) if 'float8' in dtype else none
examples:
  - given: {x: [-1.75, 2.5], dtype: int32}
    expect: {y: [-1, 2]}
  - given: {x: [0.1, 7], dtype: float16, dy: [2, -3]}
    gradient: {x: [2, -3]}
  - given: {x: [0, 0.25, nan], dtype: bool}
    expect: {y: [false, true, true]}
  - given: {x: [2049, 2051, 70000], dtype: float16}
    expect: {y: [2048, 2052, inf]}
  - dtype: int32
    given: {x: [16777217], dtype: int64}
    expect: {y: [16777217]}
  - given: {x: [17, 19, 464, 465, -inf, 0.001], dtype: float8_e4m3fn, saturate: true}
    expect: {y: [16, 20, 448, 448, -448, 0.001953125]}
  - given: {x: [464, 465, -inf], dtype: float8_e4m3fn, saturate: false}
    expect: {y: [448, nan, nan]}
  - given: {x: [9, 61439, 61440], dtype: float8_e5m2, saturate: false}
    expect: {y: [8, 57344, inf]}
  - given: {x: [0.75, 5, 100], dtype: float4_e2m1fn}
    expect: {y: [1, 4, 6]}
  - dtype: int4
    given: {x: [-8, 7], dtype: int32}
    expect: {y: [-8, 7]}
