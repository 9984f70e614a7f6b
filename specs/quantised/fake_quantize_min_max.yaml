op: fake_quantize_min_max
doc: >-
  x rounded to one of 2^num_bits evenly spaced numbers from min to max, or one fewer with narrow_range. The
  range is first nudged so that 0 is among them. A half goes upward. min and max are scalars, or vectors along
  the last axis. The gradient ignores the rounding, and is 0 outside the range. NaN has no right answer. This
  is TensorFlow's FakeQuantWithMinMaxVars.
types:
  T: [float32, float64]
inputs:
  x: {dtype: T}
  min: {dtype: T}
  max: {dtype: T}
attrs:
  num_bits: {type: int, default: 8}
  narrow_range: {type: bool, default: false}
requires:
  bits_in_range: 2 <= num_bits <= 16
  ends_match: size(min) == size(max) and all(shape(end) in [[], [1], shape(x)[-1:]] for end in [min, max])
assumes:
  ends_are_finite: all_within(min, -1e30, 1e30) and all_within(max, -1e30, 1e30)
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  steps: 2 ** num_bits - (2 if narrow_range else 1)
  low: per_element(min, shape(x), -1)
  scale: (per_element(max, shape(x), -1) - low) / steps
  below_zero: floor(clip(-low / scale, 0, steps) + 0.5)
  nudged_min: -below_zero * scale
  nudged_max: (steps - below_zero) * scale
  level: floor((minimum(maximum(x, nudged_min), nudged_max) - nudged_min) / scale + 0.5)
  y: undefined_where(isnan(x) | ~(scale > 0), level * scale + nudged_min)
gradient:
  x: where((x >= nudged_min) & (x <= nudged_max), straight_through(dy), 0)
draw:
  sizes: any_shape()
  each: one_of([], sizes[-1:])
  num_bits: one_of(2, 3, 4, 7, 8, 16)
  # Mostly the range holds 0.
  ends: >-
    one_of([-2, -0.5, 0.5, 2], [-2, -0.5, 0.5, 2], [-6, -0.1, 1, 6], [0, 0, 1, 6], [0.1, 1, 2, 4], [-4, -2,
    -1, 0])
  x: tensor(sizes) if one_of(true, false) else ordinary_tensor(sizes, -2, 2)
  min: ordinary_tensor(each, ends[0], ends[1])
  max: ordinary_tensor(each, ends[2], ends[3])
examples:
  - given: {x: [-1, -0.3, 0.2, 0.9, 5], min: -0.4, max: 1.1, num_bits: 2, dy: [1, 2, 3, 4, 5]}
    expect: {y: [-0.5, -0.5, 0, 1, 1]}
    gradient: {x: [0, 2, 3, 4, 0]}
  - given: {x: [[0.7, -2.5], [9, -0.9]], min: [0, -4], max: [2, 0], num_bits: 2, narrow_range: true}
    expect: {y: [[1, -2], [2, 0]]}
  - given: {x: [1], min: 0, max: 1, num_bits: 1}
    breaks: bits_in_range
