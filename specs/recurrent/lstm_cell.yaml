op: lstm_cell
doc: >-
  One step of an LSTM on a batch of rows, in ONNX's layout. The rows of w, which takes x, and of r, which
  takes h, are those of the input, output and forget gates and then of the candidate. bias has w's biases and
  then r's. peepholes has the weights by which the three gates see the cell.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  h: {dtype: T}
  c: {dtype: T}
  w: {dtype: T}
  r: {dtype: T}
  bias: {dtype: T, optional: true}
  peepholes: {dtype: T, optional: true}
requires:
  matrices: rank(x) == 2 and rank(h) == 2
  states_match: shape(h)[0] == shape(x)[0] and shape(c) == shape(h)
  w_matches: shape(w) == [4 * shape(h)[1], shape(x)[1]]
  r_matches: shape(r) == [4 * shape(h)[1], shape(h)[1]]
  bias_matches: not given(bias) or shape(bias) == [8 * shape(h)[1]]
  peepholes_match: not given(peepholes) or shape(peepholes) == [3 * shape(h)[1]]
assumes:
  not_empty: size(x) > 0 and size(h) > 0
outputs:
  new_h: {dtype: T, shape: shape(h)}
  new_c: {dtype: T, shape: shape(h)}
define:
  hidden: shape(h)[1]
  biases: split(bias, [4 * hidden] * 2) if given(bias) else []
  sums: split(affine([[x, w], [h, r]], *biases), [hidden] * 4, 1)
  p: split(peepholes, [hidden] * 3) if given(peepholes) else none
  i: gate(sums[0] + p[0] * c if p else sums[0])
  f: gate(sums[2] + p[2] * c if p else sums[2])
  g: tanh(sums[3])
  new_c: f * c + i * g
  o: gate(sums[1] + p[1] * new_c if p else sums[1])
  squashed: tanh(new_c)
  new_h: o * squashed
gradient:
  do: dnew_h * squashed * (o * (1 - o))
  dcell: dnew_c + dnew_h * o * (1 - square(squashed)) + (do * p[1] if p else 0)
  di: dcell * g * (i * (1 - i))
  df: dcell * c * (f * (1 - f))
  dsums: concat([di, do, df, dcell * i * (1 - square(g))], 1)
  x: dsums @ w
  h: dsums @ r
  c: dcell * f + (di * p[0] + df * p[2] if p else 0)
  w: permute_dims(dsums, [1, 0]) @ x
  r: permute_dims(dsums, [1, 0]) @ h
  bias: tile(reduce_sum(dsums, [0]), [2])
  peepholes: concat([di * c, do * new_c, df * c], 1)
draw:
  layer: any_recurrence(4)
  hidden: layer["hidden"]
  x: tensor([layer["batch"], layer["features"]], -30, 30)
  h: weights([layer["batch"], hidden], 1)
  c: tensor([layer["batch"], hidden], -10, 10)
  w: weights([4 * hidden, layer["features"]], layer["features"] ** -0.5)
  r: weights([4 * hidden, hidden], layer["limit"])
  bias: paired_biases([8 * hidden])
  peepholes: weights([3 * hidden], 0.5)
corners:
  large_cell:
    layer: "{'batch': 2, 'features': 3, 'hidden': 17, 'limit': 0.25}"
    c: uniform([layer["batch"], hidden], -1000, 1000)
examples:
  - given: {x: [[1]], h: [[0.5]], c: [[2]], w: [[1], [2], [-1], [0.5]], r: [[0], [-2], [0], [1]]}
    expect: {new_h: [[0.583801]], new_c: [[1.094653]]}
  - given:
      {x: [[1]], h: [[0.5]], c: [[2]], w: [[1], [2], [-1], [0.5]], r: [[0], [-2], [0], [1]],
       bias: [1, 0, 0, 0, 0, 0, 1, 0], peepholes: [-1, 1, 0.5]}
    expect: {new_h: [[0.898719]], new_c: [[1.842914]]}
  # Every gate is half open, and the candidate is 0.
  - given:
      {x: [[3]], h: [[1]], c: [[0]], w: [[0], [0], [0], [0]], r: [[0], [0], [0], [0]],
       dnew_h: [[8]], dnew_c: [[2]]}
    gradient: {x: [[0]], h: [[0]], c: [[3]], w: [[0], [0], [0], [9]], r: [[0], [0], [0], [3]]}
  - given: {x: [[1]], h: [[0]], c: [[0]], w: [[1], [1], [1]], r: [[1], [1], [1], [1]]}
    breaks: w_matches
