format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: resize_bilinear
    check: forward
    route: [resize_bilinear/f, resize_bilinear/view]
    verdicts: [wrong_value, special]
    when: sizes != shape(x)[2:]
    cause: resize-bilinear-ignores-strides
    reason: The input's buffer is read with no strides or offset.
    source: libnd4j/include/ops/declarable/helpers/cpu/image_resize.cpp, resizeBilinearFunctor_
    case:
      inputs:
        x: [[[[1, 2], [3, 4]]]]
      attrs: {sizes: [1, 3]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: resize_bilinear
    check: forward
    route: [resize_bilinear/prefilled]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: sizes != shape(x)[2:]
    unstable: true
    cause: resize-bilinear-ignores-strides
    reason: The output's buffer is written with no strides or offset, so the op writes outside a view.
    source: libnd4j/include/ops/declarable/helpers/cpu/image_resize.cpp, resizeBilinearFunctor_
    case:
      inputs:
        x: [[[[1, 2], [3, 4]]]]
      attrs: {sizes: [1, 3]}
