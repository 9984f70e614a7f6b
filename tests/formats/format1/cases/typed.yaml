format: 1
op: maximum
check: gradient
route: maximum_vjp
dtype: float32
inputs:
  a: {shape: [2, 2], values: [1, 2.5, -inf, -0.0]}
  b: b.npy
dy: {shape: [2, 2], values: 3}
conventions: {tie_gradient: first}
