format: 1
faults:
  - backend: acme
    op: abs
    check: forward
    route: [abs]
    verdicts: [crash]
    when: rank(x) == 3
    reason: the process died of signal 6 (Aborted)
    case:
      inputs:
        x: [[[0]]]

  - backend: acme
    op: floor
    check: forward
    route: [floor]
    verdicts: [wrong_value, special]
    when: highest(x) > 0.1 and any_fraction(x)
    reason: y is 4.5, expected 4.0 (1 of 1 wrong)
    case:
      inputs:
        x: 4.5

  - backend: acme
    op: maximum
    check: gradient
    route: [maximum_vjp]
    parts: [da]
    verdicts: [wrong_shape]
    when: shape(a) != shape(y)
    reason: da has shape [1], expected []
    case:
      inputs:
        a: 0
        b: [0]
      dy: [0]

  - backend: acme
    op: maximum
    check: gradient
    route: [maximum_vjp]
    parts: [db]
    verdicts: [wrong_shape]
    when: shape(b) != shape(y)
    reason: db has shape [1], expected []
    case:
      inputs:
        a: [0]
        b: 0
      dy: [0]

  - backend: acme
    op: sign
    check: forward
    route: [sign]
    verdicts: [wrong_value, special]
    when: rank(x) == 1
    unstable: true
    reason: y[0] is 3255663600.0, expected 0.0 (1 of 1 wrong)
    case:
      inputs:
        x: [0]

  - backend: acme
    op: softmax
    check: forward
    route: [softmax]
    verdicts: [wrong_value, special]
    when: axis % rank(x) != 0 and axis < 0 and size(x) >= 2
    reason: "y[0,0] is 0.5, expected 1.0 ± 1.1e-06 (2 of 2 wrong)"
    case:
      inputs:
        x: [[0], [0]]

  - backend: acme
    op: softmax
    check: invalid
    route: [softmax]
    breaks: axis_in_range
    verdicts: [accepted]
    when: axis < 1
    reason: input that breaks the rule 'axis_in_range' was not refused
    case:
      inputs:
        x: 0
      attrs: {axis: -1}
