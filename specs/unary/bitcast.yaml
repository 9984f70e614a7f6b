op: bitcast
doc: >-
  The bits of each element, read as another dtype of the same width. A NaN in x has no right answer, since
  copying one may change its payload.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  dtype: {type: dtype, choices: [floating, integer]}
assumes:
  # For another width, ONNX refuses, TensorFlow adds or drops an axis, and NumPy resizes the last.
  same_width: bit_width(dtype) == bit_width(dtype(x))
outputs:
  y:
    dtype: dtype
    shape: shape(x)
draw:
  x: tensor(any_shape())
  dtype: >-
    one_of(*{8: ["int8", "uint8"], 16: ["int16", "uint16", "float16", "bfloat16"],
    32: ["int32", "uint32", "float32"], 64: ["int64", "uint64", "float64"]}[bit_width(dtype(x))])
examples:
  - given: {x: [1, -2], dtype: int32}
    expect: {y: [1065353216, -1073741824]}
  - dtype: int8
    given: {x: [-1, 5], dtype: uint8}
    expect: {y: [255, 5]}
  - dtype: uint16
    given: {x: [15360, 31744], dtype: float16}
    expect: {y: [1, inf]}
