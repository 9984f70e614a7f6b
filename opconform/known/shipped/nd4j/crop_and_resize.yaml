format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: crop_and_resize
    check: forward
    route: [crop_and_resize, crop_and_resize/f, crop_and_resize/view, crop_and_resize/prefilled, crop_and_resize/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      dtype(x) == 'float64' and method == 'bilinear' and largest_magnitude(x) > 0
    cause: crop-interpolates-in-float32
    reason: Pixels and coordinates pass through float32.
    source: libnd4j/include/ops/declarable/helpers/cpu/crop_and_resize.hpp, cropAndResizeFunctor_
    case:
      dtype: float64
      inputs: {x: [[[[0.1]]]], boxes: [[0, 0, 0, 0]], box_indices: [0]}
      attrs: {crop_size: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: crop_and_resize
    check: forward
    route: [crop_and_resize, crop_and_resize/f, crop_and_resize/view, crop_and_resize/prefilled, crop_and_resize/3 threads]
    verdicts: [wrong_value, special]
    when: >-
      dtype(x) in ['float16', 'bfloat16'] and max(shape(x)[2:]) > 1
    narrow_sums: true
    cause: crop-coordinates-held-in-16-bits
    reason: The coordinates are computed in the dtype of the image, so samples miss their places by a share of a pixel, or by whole ones.
    source: libnd4j/include/ops/declarable/helpers/cpu/crop_and_resize.hpp, cropAndResizeFunctor_
    case:
      inputs:
        x: {dtype: bfloat16, shape: [1, 1, 2, 1000], seed: 1, low: 1, high: 3}
        boxes: {dtype: bfloat16, values: [[0, 0.25, 0.5, 0.75]]}
        box_indices: [0]
      attrs: {crop_size: [2, 7]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: crop_and_resize
    check: forward
    route: [crop_and_resize, crop_and_resize/f, crop_and_resize/view, crop_and_resize/prefilled, crop_and_resize/3 threads]
    verdicts: [wrong_value, special, corrupted, crash, timeout, rejected]
    when: >-
      any_nonfinite(boxes) or largest_magnitude(boxes) > 1e4
    unstable: true
    cause: crop-takes-nan-as-an-index
    reason: A coordinate that is NaN passes the test for being outside, and becomes an index.
    source: libnd4j/include/ops/declarable/helpers/cpu/crop_and_resize.hpp, cropAndResizeFunctor_
    case:
      inputs: {x: [[[[0]]]], boxes: [[0, -inf, 0, 0]], box_indices: [0]}
      attrs: {crop_size: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: crop_and_resize
    check: invalid
    route: ["infer: crop_and_resize.calculateOutputShape", crop_and_resize]
    verdicts: [accepted, corrupted, crash, timeout]
    breaks: four_coordinates
    cause: crop-checks-no-shapes
    reason: Neither the op nor its shape function checks the shapes of the images, the boxes or the indices.
    source: libnd4j/include/ops/declarable/generic/images/crop_and_resize.cpp, crop_and_resize
    case:
      inputs: {x: [[[[0]]]], boxes: [[0, 0, 0, 0, 0]], box_indices: [0]}
      attrs: {crop_size: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: crop_and_resize
    check: invalid
    route: ["infer: crop_and_resize.calculateOutputShape", crop_and_resize]
    verdicts: [accepted, corrupted, crash, timeout]
    breaks: one_index_per_box
    cause: crop-checks-no-shapes
    reason: Neither the op nor its shape function checks the shapes of the images, the boxes or the indices.
    source: libnd4j/include/ops/declarable/generic/images/crop_and_resize.cpp, crop_and_resize
    case:
      inputs: {x: [[[[0]]]], boxes: [[0, 0, 0, 0]], box_indices: [0, 0]}
      attrs: {crop_size: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: crop_and_resize
    check: invalid
    route: ["infer: crop_and_resize.calculateOutputShape", crop_and_resize]
    verdicts: [accepted, corrupted, crash, timeout]
    breaks: four_dims
    cause: crop-checks-no-shapes
    reason: Neither the op nor its shape function checks the shapes of the images, the boxes or the indices.
    source: libnd4j/include/ops/declarable/generic/images/crop_and_resize.cpp, crop_and_resize
    case:
      inputs: {x: [[[[[0]]]]], boxes: [[0, 0, 0, 0]], box_indices: [0]}
      attrs: {crop_size: [1, 1]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: crop_and_resize
    check: invalid
    route: [crop_and_resize]
    verdicts: [accepted, corrupted, crash, timeout]
    breaks: indices_in_range
    cause: crop-skips-a-bad-index
    reason: A box whose index is past the batch is skipped, and its result left unwritten. A negative index is not checked.
    source: libnd4j/include/ops/declarable/helpers/cpu/crop_and_resize.hpp, cropAndResizeFunctor_
    case:
      inputs: {x: [[[[0]]]], boxes: [[0, 0, 0, 0]], box_indices: [1]}
      attrs: {crop_size: [1, 1]}
