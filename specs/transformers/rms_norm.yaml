op: rms_norm
doc: >-
  Divides by the root mean square over the axes from axis to the last, then scales. Epsilon is added under the
  root. A NaN makes its whole group NaN. A group of zeros has no right answer when epsilon is 0.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  scale: {dtype: T}
attrs:
  axis: {type: int, default: -1}
  epsilon: {type: float, default: 1e-5}
requires:
  axis_in_range: -rank(x) <= axis < rank(x)
  scale_fits: broadcasts_to(shape(scale), shape(x))
assumes:
  # ONNX broadcasts the scale, and most kernels do not.
  one_scale_per_element: shape(scale) == shape(x)[axis:]
  epsilon_not_negative: epsilon >= 0
  group_not_empty: size(scale) > 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  axes: range(axis % rank(x), rank(x))
  root: sqrt(reduce_mean(square(x), axes, keepdims=true) + epsilon)
  normalised: x / root
  y: normalised * scale
accumulated: [root]
gradient:
  dnormalised: dy * scale
  along: reduce_mean(dnormalised * normalised, axes, keepdims=true)
  x: (dnormalised - normalised * along) / root
  scale: dy * normalised
draw:
  drawn: any_shape(1, 6)
  axis: one_of(-1, len(drawn) - 1, any_axis(len(drawn)), any_axis(len(drawn)))
  # A group of one element normalises to its sign, so most groups are longer.
  x: tensor(drawn if prod(drawn[axis:]) > 1 else with_item(drawn, -1, any_length(one_of(1, 2, 2, 2), 9)))
  scale: tensor(shape(x)[axis:])
  epsilon: one_of(0.0, 1e-6, 1e-5, any_float(0.01, 1))
corners:
  squares_overflow_float16:
    axis: -1
    x: uniform(drawn, -1000, 1000)
  epsilon_matters:
    axis: -1
    x: uniform(drawn, -0.004, 0.004)
    epsilon: 1e-6
examples:
  - given: {x: [[1, 7], [-2, 2]], scale: [5, 10], epsilon: 0}
    expect: {y: [[1, 14], [-5, 10]]}
  - given: {x: [[1, 1]], scale: [1, 3], epsilon: 3, dy: [[16, 0]]}
    expect: {y: [[0.5, 1.5]]}
    gradient: {x: [[7, -1]], scale: [8, 0]}
  - given: {x: [[0, 0], [0, 4]], scale: [[1, 1], [1, 3]], axis: 0, epsilon: 0}
    expect: {y: [[0, 0], [0, 6]]}
  - given: {x: [[1, 2]], scale: [1, 1, 1]}
    breaks: scale_fits
