format: 1
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: resize_linear1d
    check: forward
    verdicts: [wrong_value, special]
    when: >-
      given(scales) and sizes == shape(x)[2:] and coordinate_transformation_mode != 'align_corners' and
      any(new > 1 and scale != 1 for new, scale in zip(sizes, scales))
    cause: resize-copies-when-the-size-is-kept
    reason: A result with the shape of the input is a copy of it, whatever the scales.
    source: Experiments
    case:
      inputs: {x: [[[0, 1]]]}
      attrs: {sizes: [2], scales: [1.25]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: resize_linear1d
    check: forward
    verdicts: [wrong_value, special]
    when: >-
      any_nonfinite(x) and prod(shape(x)[:2]) > 1
    cause: resize-blends-across-channels
    reason: A tensor of three dims is interpolated along all of them, so NaN and infinity spread to other channels with a weight of zero.
    source: Experiments
    case:
      inputs: {x: [[[0], [nan]]]}
      attrs: {sizes: [2]}
