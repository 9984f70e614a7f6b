op: l2_normalize
doc: >-
  Scales each vector along one axis to unit length. Epsilon is a floor under the sum of squares, so a vector
  of zeros stays zero. A NaN makes its whole vector NaN.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  axis: {type: int, default: -1}
  epsilon: {type: float, default: 1e-12}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
assumes:
  epsilon_positive: epsilon > 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  squares: reduce_sum(square(x), [axis], keepdims=true)
  length: sqrt(maximum(squares, epsilon))
  y: x / length
accumulated: [squares, length]
gradient:
  along: y * reduce_sum(dy * y, [axis], keepdims=true)
  x: (dy - where(squares > epsilon, along, 0)) / length
draw:
  drawn: any_shape(1, 6)
  axis: any_axis(len(drawn))
  # A vector of one element normalises to its sign, so most are longer.
  x: tensor(drawn if drawn[axis] != 1 else with_item(drawn, axis, one_of(1, 2, 3, 4, 5)))
  epsilon: one_of(1e-12, 1e-4, any_float(0.1, 4))
corners:
  squares_overflow_float16:
    x: uniform(drawn, -1000, 1000)
  squares_underflow_float16:
    x: uniform(drawn, -0.001, 0.001)
    epsilon: 1e-12
examples:
  - given: {x: [[3, 4], [0, 0]]}
    expect: {y: [[0.6, 0.8], [0, 0]]}
  - given: {x: [3, 4], dy: [125, 0]}
    gradient: {x: [16, -12]}
  - given: {x: [1, 0], epsilon: 4, dy: [2, 6]}
    expect: {y: [0.5, 0]}
    gradient: {x: [1, 3]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
