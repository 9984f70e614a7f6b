op: logaddexp
doc: log(exp(a) + exp(b)), which must not overflow. It is -inf where both are.
types:
  T: [floating]
inputs:
  a: {dtype: T}
  b: {dtype: T}
requires:
  shapes_broadcast: broadcastable(shape(a), shape(b))
outputs:
  y:
    dtype: T
    shape: broadcast_shapes(shape(a), shape(b))
define:
  peak: maximum(a, b)
  lesser: exp(where(abs(peak) < inf, minimum(a, b) - peak, 0))
  excess: either(log1p(lesser), log(1 + lesser))
  y: peak + excess
gradient:
  # Kernels may take exp(a - y). Rounding y at worst loses the excess or doubles it, however large the peak is.
  rounded_excess: either(excess, minimum(maximum(y - peak, 0), 2 * excess))
  a: undefined_where(abs(peak) == inf, dy * exp(a - peak - rounded_excess))
  b: undefined_where(abs(peak) == inf, dy * exp(b - peak - rounded_excess))
examples:
  - given: {a: [0, 1000], b: [0, 0], dy: [2, 2]}
    expect: {y: [0.693147, 1000]}
    gradient: {a: [1, 2], b: [1, 0]}
  - given: {a: [-inf, -inf, inf, nan], b: [-inf, 3, inf, 1]}
    expect: {y: [-inf, 3, inf, nan]}
  - given: {a: [1, 2], b: [1, 2, 3]}
    breaks: shapes_broadcast
