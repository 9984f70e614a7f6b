# acme softmax, forward check: wrong_value, only when axis is not the first and axis < 0 and x has 2 elements or more.
# y[0,0] is 0.5, expected 1.0 ± 1.1e-06 (2 of 2 wrong)
format: 1
op: softmax
check: forward
route: softmax
inputs:
  x: [[0], [0]]
