format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nms
    check: forward
    route: [non_max_suppression, non_max_suppression/f, non_max_suppression/view, non_max_suppression/prefilled, non_max_suppression/3 threads]
    verdicts: [wrong_shape]
    when: >-
      size(selected_indices) < min(max_output_size, count(scores > score_threshold) if given(score_threshold)
      else size(scores))
    cause: nms-length-ignores-suppression
    reason: The result is as long as if no box were suppressed, and its tail is left unwritten.
    source: libnd4j/include/ops/declarable/generic/parity_ops/non_max_suppression.cpp, DECLARE_SHAPE_FN(non_max_suppression)
    case:
      inputs: {boxes: [[0, 0, 1, 1], [0, 0, 1, 1]], scores: [0, 1]}
      attrs: {max_output_size: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nms
    check: forward
    route: [non_max_suppression_v3, non_max_suppression_v3/f, non_max_suppression_v3/3 threads]
    verdicts: [wrong_shape, wrong_value]
    when: >-
      size(selected_indices) > 1 and (iou_threshold == 0 or (iou_threshold in [0.125, 0.25, 0.5] and not
      any_fraction(boxes) and (size(scores) > 70 or any(any(max(min(a[2], b[2]) - max(a[0], b[0]), 0) *
      max(min(a[3], b[3]) - max(a[1], b[1]), 0) * (1 + iou_threshold) == iou_threshold * ((a[2] - a[0]) *
      (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1])) for a in sides for b in sides) for sides in [[[min(p, r),
      min(q, s), max(p, r), max(q, s)] for p, q, r, s in zip(*[values(boxes)[i::4] for i in range(4)])]]))))
    cause: nms-suppresses-at-the-threshold
    reason: A box is suppressed by an overlap that equals the threshold, unlike in non_max_suppression. With 0, only one box is kept.
    source: libnd4j/include/ops/declarable/helpers/cpu/image_suppression.cpp, nonMaxSuppressionGeneric_
    case:
      inputs: {boxes: [[0, 0, 1, 1], [0, 0, 1, 2]], scores: [0, 1]}
      attrs: {max_output_size: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nms
    check: forward
    route: [non_max_suppression_v3, non_max_suppression_v3/f, non_max_suppression_v3/3 threads]
    verdicts: [wrong_shape, wrong_value]
    when: >-
      max_output_size > 1 and any(p == r or q == s for p, q, r, s in zip(*[values(boxes)[i::4] for i in
      range(4)]))
    cause: nms-selects-a-flat-box-again
    reason: A selected box goes back into the queue. One without area does not suppress itself, and fills the rest of the result.
    source: libnd4j/include/ops/declarable/helpers/cpu/image_suppression.cpp, nonMaxSuppressionGeneric_
    case:
      inputs: {boxes: [[0, 0, 0, 1]], scores: [1]}
      attrs: {max_output_size: 2}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nms
    check: forward
    route: [non_max_suppression_v3/view]
    verdicts: [wrong_value, wrong_shape, rejected]
    # One box is selected whatever its score, unless there is a threshold.
    when: >-
      max_output_size > 0 and (size(scores) > 1 or size(scores) == 1 and (given(score_threshold) or
      any_nonfinite(scores)))
    cause: nms-v3-ignores-strides
    reason: The scores' buffer is read with no stride or offset.
    source: libnd4j/include/ops/declarable/helpers/cpu/image_suppression.cpp, nonMaxSuppressionGeneric_
    case:
      inputs: {boxes: [[0, 0, 1, 1], [0, 0, 1, 1]], scores: [0, 1]}
      attrs: {max_output_size: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nms
    check: forward
    route: [non_max_suppression_v3/prefilled]
    verdicts: [wrong_value, special, corrupted, crash, timeout, rejected, wrong_shape]
    when: >-
      max_output_size > 0 and size(scores) > 0
    unstable: true
    cause: nms-v3-ignores-strides
    reason: The output's buffer is written with no stride or offset, so the op writes outside a view.
    source: libnd4j/include/ops/declarable/helpers/cpu/image_suppression.cpp, nonMaxSuppressionGeneric_
    case:
      inputs: {boxes: [[0, 0, 1, 1], [0, 0, 1, 1]], scores: [0, 1]}
      attrs: {max_output_size: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nms
    check: invalid
    route: ["infer: non_max_suppression.calculateOutputShape", "infer: non_max_suppression_v3.calculateOutputShape", non_max_suppression, non_max_suppression_v3]
    verdicts: [accepted, corrupted, crash, timeout]
    breaks: four_coordinates
    cause: nms-checks-shapes-late
    reason: The shape functions check nothing, and the ops skip their checks when the result is empty.
    source: libnd4j/include/ops/declarable/generic/parity_ops/non_max_suppression.cpp, non_max_suppression
    case:
      inputs: {boxes: [[0, 0, 1]], scores: [0]}
      attrs: {max_output_size: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: nms
    check: invalid
    route: ["infer: non_max_suppression.calculateOutputShape", "infer: non_max_suppression_v3.calculateOutputShape", non_max_suppression, non_max_suppression_v3]
    verdicts: [accepted, corrupted, crash, timeout]
    breaks: one_score_per_box
    cause: nms-checks-shapes-late
    reason: The shape functions check nothing, and the ops skip their checks when the result is empty.
    source: libnd4j/include/ops/declarable/generic/parity_ops/non_max_suppression.cpp, non_max_suppression
    case:
      inputs: {boxes: [[0, 0, 1, 1]], scores: [0, 1]}
      attrs: {max_output_size: 0}
