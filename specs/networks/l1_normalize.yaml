op: l1_normalize
doc: >-
  Scales each vector along one axis so that its magnitudes sum to 1. Epsilon is a floor under that sum, so a
  vector of zeros stays zero. A NaN makes its whole vector NaN.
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
  total: reduce_sum(abs(x), [axis], keepdims=true)
  length: maximum(total, epsilon)
  y: x / length
gradient:
  along: where(total < epsilon, 0, reduce_sum(dy * y, [axis], keepdims=true))
  at_floor: where(total > epsilon, along, between(0, along))
  x: (dy - where(x > 0, at_floor, where(x < 0, -at_floor, between(-at_floor, at_floor)))) / length
draw:
  drawn: any_shape(1, 6)
  axis: any_axis(len(drawn))
  # A vector of one element normalises to its sign, so most are longer.
  x: tensor(drawn if drawn[axis] != 1 else with_item(drawn, axis, one_of(1, 2, 3, 4, 5)))
  epsilon: one_of(1e-12, 1e-4, any_float(0.1, 4))
examples:
  - given: {x: [[1, -3], [0, 0]]}
    expect: {y: [[0.25, -0.75], [0, 0]]}
  - given: {x: [1, -3], dy: [16, 0]}
    gradient: {x: [3, 1]}
  - given: {x: [1, 0], epsilon: 4}
    expect: {y: [0.25, 0]}
  - given: {x: [1, 2], axis: 1}
    breaks: axis_in_range
