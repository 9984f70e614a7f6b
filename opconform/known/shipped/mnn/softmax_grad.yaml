format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: softmax_grad
    check: forward
    route: ["Grad(expr.softmax)/NCHW", "Grad(expr.softmax)/NC4HW4", "Grad(expr.softmax)/NHWC", "Grad(expr.softmax)/NCHW/4 threads"]
    verdicts: [wrong_value, special]
    when: prod(shape(x)[axis % rank(x) + 1:]) > 4 and shape(x)[axis] < 8 and largest_magnitude(x) > 10
    reason: For a short axis with long rows after it, CPUSoftmax exponentiates x without subtracting the maximum.
    case:
      inputs:
        x: [[88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88, 88], [89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89, 89]]
        dy: [[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]
      attrs: {axis: 0}

  - backend: mnn
    versions: [3.6.1]
    op: softmax_grad
    check: forward
    route: ["Grad(expr.softmax)/NCHW", "Grad(expr.softmax)/NC4HW4", "Grad(expr.softmax)/NHWC", "Grad(expr.softmax)/NCHW/4 threads"]
    verdicts: [special]
    when: any_nan(x)
    reason: The clamp in MNNExp turns NaN into -87, so a NaN input gives a number.
    case:
      inputs:
        x: [[0, 0, 0, 0, nan, 0, 0, 0]]
        dy: [[0, 0, 0, 0, 0, 0, 0, 0]]
      attrs: {axis: -1}
