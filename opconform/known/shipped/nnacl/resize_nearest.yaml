format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: resize_nearest
    check: infer
    route: [ResizeInferShape]
    verdicts: [wrong_shape]
    when: given(scales) and any(shape(x)[2 + i] * scales[i] * 1.0000001 >= sizes[i] + 0.5 for i in range(2))
    severity: intended
    cause: resize-rounds-scaled-sizes
    reason: A size times its scale is rounded to the nearest, where ONNX rounds it down.
    source: infer/resize_infer.c, HandleTwoInputs, which calls round() on each product
    case:
      inputs:
        x: [[[[0, 0, 0]]]]
      attrs: {sizes: [1, 1], scales: [1.0, 0.5]}
