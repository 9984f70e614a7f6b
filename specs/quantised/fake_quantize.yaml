op: fake_quantize
doc: >-
  x quantised to the levels from quant_min to quant_max, and dequantised again, as in quantisation-aware
  training. The scale and the zero point are scalars, or vectors along `axis`. The gradient ignores the
  rounding, and is 0 where the level saturates. NaN has no right answer.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  scale: {dtype: T}
  zero_point: {dtype: int32}
attrs:
  quant_min: {type: int, default: 0}
  quant_max: {type: int, default: 255}
  axis: {type: int, optional: true}
requires:
  levels_in_order: quant_min <= quant_max
  axis_in_range: not given(axis) or -rank(x) <= axis < rank(x)
  scales_match: shape(scale) in [[], [1]] or (given(axis) and shape(scale) == [shape(x)[axis]])
  zero_points_match: size(zero_point) == size(scale) and rank(zero_point) <= 1
assumes:
  levels_fit_16_bits: -32768 <= quant_min and quant_max <= 65535
  zero_point_is_a_level: all_within(zero_point, quant_min, quant_max)
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  step: per_element(scale, shape(x), axis)
  zero: per_element(zero_point, shape(x), axis)
  # A 16-bit float cannot hold every level.
  wide: "'float64' if dtype(x) == 'float64' else 'float32'"
  lowest: cast(quant_min - zero, wide)
  highest: cast(quant_max - zero, wide)
  steps: undefined_where(isnan(x) | ~(step > 0) | isinf(step), cast(round(x / step), wide))
  saturated: minimum(maximum(steps, lowest), highest)
  y: either(cast(saturated * cast(step, wide), dtype(x)), cast(saturated, dtype(x)) * step)
gradient:
  x: where((steps >= lowest) & (steps <= highest), straight_through(dy), 0)
draw:
  sizes: any_shape()
  axis: any_axis(len(sizes))
  each: "[sizes[axis]] if given(axis) else []"
  quant_min: one_of(0, 0, -128, -127, -8, -2, -1)
  quant_max: one_of(127, 127, 7) if quant_min < -2 else one_of(255, 127, 15, 3, 2, 1, 0)
  zero_point: integers(each, quant_min, quant_max)
  scale: any_level_scales(each, max(quant_max - quant_min, 1))
  x: any_reals(sizes, scale, zero_point, axis, ends=[quant_min, quant_max])
examples:
  - given: {x: [-3, -0.6, 0.3, 200], scale: 0.5, zero_point: 4, dy: [1, 2, 3, 4]}
    expect: {y: [-2, -0.5, 0.5, 125.5]}
    gradient: {x: [0, 2, 3, 0]}
  - given:
      {x: [[1.2, 9], [-7, -40]], scale: [1, 4], zero_point: [0, -1], quant_min: -8, quant_max: 7, axis: 0,
       dy: [[1, 2], [3, 4]]}
    expect: {y: [[1, 7], [-8, -28]]}
    gradient: {x: [[1, 0], [3, 0]]}
  - given: {x: [1], scale: 1, zero_point: 0, quant_min: 1, quant_max: 0}
    breaks: levels_in_order
