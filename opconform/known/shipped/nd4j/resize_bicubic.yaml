format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: resize_bicubic
    check: forward
    route: [resize_bicubic, resize_bicubic/f, resize_bicubic/view, resize_bicubic/3 threads]
    verdicts: [wrong_dtype]
    when: >-
      dtype(x) != 'float32'
    severity: intended
    cause: bicubic-result-is-always-float32
    reason: The result is float32 for every input, although the Java class promises the input's dtype.
    source: libnd4j/include/ops/declarable/generic/images/resize_bicubic.cpp, DECLARE_SHAPE_FN, which names FLOAT32
    case:
      dtype: float64
      inputs: {x: [[[[0]]]]}
      attrs: {sizes: [4, 4], coordinate_transformation_mode: align_corners}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: resize_bicubic
    check: infer
    route: [resize_bicubic.calculateOutputShape]
    verdicts: [wrong_dtype]
    when: >-
      dtype(x) != 'float32'
    severity: intended
    cause: bicubic-result-is-always-float32
    reason: The shape function gives float32 for every input.
    source: libnd4j/include/ops/declarable/generic/images/resize_bicubic.cpp, DECLARE_SHAPE_FN, which names FLOAT32
    case:
      dtype: float64
      inputs: {x: [[[[0]]]]}
      attrs: {sizes: [4, 4], coordinate_transformation_mode: align_corners}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: resize_bicubic
    check: forward
    route: [resize_bicubic/f]
    verdicts: [wrong_value, special]
    when: >-
      dtype(x) == 'float32' and size(x) > 1
    cause: bicubic-ignores-strides
    reason: The input is read without the stride of its width, and the output is written in C order whatever its own.
    source: libnd4j/include/ops/declarable/helpers/cpu/image_resize.cpp, bicubicInterpolateWithCaching
    case:
      inputs: {x: [[[[0, 1], [0, 0]]]]}
      attrs: {sizes: [4, 4], coordinate_transformation_mode: align_corners}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: resize_bicubic
    check: forward
    route: [resize_bicubic/view]
    verdicts: [wrong_value, special]
    when: >-
      dtype(x) == 'float32'
    cause: bicubic-ignores-strides
    reason: The input is read without its offset, or the stride of its width.
    source: libnd4j/include/ops/declarable/helpers/cpu/image_resize.cpp, bicubicInterpolateWithCaching
    case:
      inputs: {x: [[[[0, 1]]]]}
      attrs: {sizes: [4, 4], coordinate_transformation_mode: align_corners}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: resize_bicubic
    check: forward
    route: [resize_bicubic/prefilled]
    verdicts: [wrong_value, special, corrupted, crash, timeout, rejected]
    unstable: true
    cause: bicubic-ignores-strides
    reason: The output's buffer is written as float32, with no strides or offset, so the op writes outside a view.
    source: libnd4j/include/ops/declarable/helpers/cpu/image_resize.cpp, bicubicInterpolateWithCaching
    case:
      inputs: {x: [[[[0, 1]]]]}
      attrs: {sizes: [4, 4], coordinate_transformation_mode: align_corners}
