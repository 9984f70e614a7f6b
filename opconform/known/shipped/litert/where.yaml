format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: where
    check: infer
    route: [SELECT_V2]
    verdicts: [wrong_shape]
    when: size(condition) == size(a) == size(b) == 1 and rank(y) > 0
    severity: intended
    cause: select-keeps-the-stated-shape
    reason: If every tensor has one element, the result keeps the shape that the model states, and is not broadcast.
    source: tflite/kernels/select.cc, SelectPrepare
    case:
      inputs:
        condition: [true]
        a: [1]
        b: [2]
