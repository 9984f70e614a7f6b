op: softmax
check: invalid
inputs:
  x: {file: b.npy, dtype: float32}
attrs: {axis: 2}
