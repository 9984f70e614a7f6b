op: gru_cell
doc: >-
  One step of a GRU on a batch of rows, in ONNX's layout. The rows of w, which takes x, and of r, which takes
  h, are those of the update and reset gates and then of the candidate. bias has w's biases and then r's. The
  reset gate scales h before r takes it. With linear_before_reset it scales the product and its bias, as in
  PyTorch.
types:
  T: [floating]
inputs:
  x: {dtype: T}
  h: {dtype: T}
  w: {dtype: T}
  r: {dtype: T}
  bias: {dtype: T, optional: true}
attrs:
  linear_before_reset: {type: bool, default: false}
requires:
  matrices: rank(x) == 2 and rank(h) == 2
  state_matches: shape(h)[0] == shape(x)[0]
  w_matches: shape(w) == [3 * shape(h)[1], shape(x)[1]]
  r_matches: shape(r) == [3 * shape(h)[1], shape(h)[1]]
  bias_matches: not given(bias) or shape(bias) == [6 * shape(h)[1]]
assumes:
  not_empty: size(x) > 0 and size(h) > 0
outputs:
  new_h: {dtype: T, shape: shape(h)}
define:
  hidden: shape(h)[1]
  # Each has the part of the two gates, and then the candidate's.
  ws: split(w, [2 * hidden, hidden])
  rs: split(r, [2 * hidden, hidden])
  biases: split(bias, [2 * hidden, hidden] * 2) if given(bias) else [none] * 4
  gates: split(gate(affine([[x, ws[0]], [h, rs[0]]], biases[0], biases[2])), [hidden] * 2, 1)
  update: gates[0]
  reset: gates[1]
  scaled: affine([[h, rs[1]]], biases[3]) if linear_before_reset else h
  candidate: >-
    tanh(affine([[x, ws[1]]], biases[1], reset * scaled) if linear_before_reset
    else affine([[x, ws[1]], [reset * scaled, rs[1]]], biases[1], biases[3]))
  new_h: (1 - update) * candidate + update * h
gradient:
  dcandidate: dy * (1 - update) * (1 - square(candidate))
  dupdate: dy * (h - candidate) * (update * (1 - update))
  # Of reset * scaled, and of the product with the candidate's rows of r.
  dscaled: dcandidate if linear_before_reset else dcandidate @ rs[1]
  dproduct: dcandidate * reset if linear_before_reset else dcandidate
  dgates: concat([dupdate, dscaled * scaled * (reset * (1 - reset))], 1)
  dsums: concat([dgates, dcandidate], 1)
  x: dsums @ w
  through_r: concat([dgates, dproduct], 1) @ r if linear_before_reset else dgates @ rs[0] + dscaled * reset
  h: dy * update + through_r
  w: permute_dims(dsums, [1, 0]) @ x
  r: >-
    concat([permute_dims(dgates, [1, 0]) @ h,
    permute_dims(dproduct, [1, 0]) @ (h if linear_before_reset else reset * h)])
  bias: concat([dsums, dgates, dproduct], 1)
draw:
  layer: any_recurrence(3)
  hidden: layer["hidden"]
  x: tensor([layer["batch"], layer["features"]], -30, 30)
  h: weights([layer["batch"], hidden], 1)
  w: weights([3 * hidden, layer["features"]], layer["features"] ** -0.5)
  r: weights([3 * hidden, hidden], layer["limit"])
  bias: paired_biases([6 * hidden])
  linear_before_reset: one_of(true, true, false)
examples:
  - given: {x: [[1]], h: [[0.5]], w: [[1], [-1], [0.5]], r: [[0], [2], [1]], bias: [0, 0, 0, 0, 0, 1]}
    expect: {new_h: [[0.618704]]}
  - given:
      {x: [[1]], h: [[0.5]], w: [[1], [-1], [0.5]], r: [[0], [2], [1]], bias: [0, 0, 0, 0, 0, 1],
       linear_before_reset: true}
    expect: {new_h: [[0.593668]]}
  # Both gates are half open, and the candidate is 0.
  - given: {x: [[3]], h: [[1]], w: [[0], [0], [0]], r: [[0], [0], [0]], dy: [[8]]}
    expect: {new_h: [[0.5]]}
    gradient: {x: [[0]], h: [[4]], w: [[6], [0], [12]], r: [[2], [0], [2]]}
  - given: {x: [[1]], h: [[0]], w: [[1], [1]], r: [[1], [1], [1]]}
    breaks: w_matches
