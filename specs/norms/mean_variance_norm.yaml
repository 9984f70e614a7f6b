op: mean_variance_norm
doc: >-
  x less its mean over some axes, divided by its standard deviation over them. The variance is biased, and
  epsilon is added after the root. This is ONNX's MeanVarianceNormalization.
types:
  T: [floating]
inputs:
  x: {dtype: T}
attrs:
  axes: {type: ints, default: [0, 2, 3]}
  epsilon: {type: float, default: 1e-9}
requires:
  axes_in_range: axes_in_range(axes, rank(x))
assumes:
  # ONNX takes no axes to mean all of them.
  axes_given: len(axes) > 0
  axes_distinct: distinct(wrap_axes(axes, rank(x)))
  axes_not_empty: all(shape(x)[axis] > 0 for axis in axes)
  epsilon_not_negative: epsilon >= 0
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  mean: reduce_mean(x, axes, keepdims=true)
  centred: x - mean
  deviation: sqrt(reduce_mean(square(centred), axes, keepdims=true))
  y: centred / (deviation + epsilon)
accumulated: [mean, deviation]
gradient:
  dcentred: dy / (deviation + epsilon)
  along: reduce_mean(dcentred * y, axes, keepdims=true)
  x: dcentred - reduce_mean(dcentred, axes, keepdims=true) - centred / deviation * along
draw:
  drawn: any_shape(1, 6)
  axes: any_axes(len(drawn), 1)
  # One or two elements normalise to constants, whatever they hold.
  dims: drawn if prod(drawn[axis] for axis in axes) > 2 else with_item(drawn, axes[0], one_of(3, 4, 5))
  x: tensor(dims)
  epsilon: one_of(0.0, 1e-9, any_float(0.01, 1))
corners:
  squares_overflow_float16:
    x: uniform(dims, -1000, 1000)
examples:
  - given: {x: [[1, 3], [10, 0]], axes: [1], epsilon: 0}
    expect: {y: [[-1, 1], [1, -1]]}
  - given: {x: [0, 2], axes: [0], epsilon: 1, dy: [8, 0]}
    expect: {y: [-0.5, 0.5]}
    gradient: {x: [1, -1]}
  - given: {x: [1, 2], axes: [1]}
    breaks: axes_in_range
