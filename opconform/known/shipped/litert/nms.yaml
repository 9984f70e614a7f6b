format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: nms
    check: forward
    route: [NON_MAX_SUPPRESSION_V4/builtin]
    verdicts: [wrong_shape, wrong_value]
    when: max_output_size > 1 and size(scores) > 1 and any(v[i] == v[i + 2] or v[i + 1] == v[i + 3] for v in [values(boxes)] for i in range(0, len(v), 4))
    cause: nms-repeats-a-flat-box
    reason: A selected box goes back into the queue, to be suppressed by its overlap with itself. A box with no area has none, and so is selected again until the result is full.
    source: tflite/kernels/internal/reference/non_max_suppression.h, NonMaxSuppression
    case:
      inputs:
        boxes: [[0, 0, 0, 1], [2, 2, 3, 3]]
        scores: [0.9, 0.8]
      attrs: {max_output_size: 2}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: nms
    check: forward
    route: [NON_MAX_SUPPRESSION_V4/builtin]
    verdicts: [wrong_shape, wrong_value]
    when: max_output_size > 1 and size(scores) > 1 and (iou_threshold == 0 or iou_threshold in [0.125, 0.25, 0.5, 1] and (size(scores) > 100 or any(h > 0 and w > 0 and h * w * (1 + iou_threshold) == iou_threshold * (abs((p[2] - p[0]) * (p[3] - p[1])) + abs((q[2] - q[0]) * (q[3] - q[1]))) for v in [values(boxes)] for i in range(0, len(v), 4) for j in range(0, i, 4) for p, q in [[v[i:i + 4], v[j:j + 4]]] for h, w in [[min(max(p[k], p[k + 2]), max(q[k], q[k + 2])) - max(min(p[k], p[k + 2]), min(q[k], q[k + 2])) for k in [0, 1]]])))
    cause: nms-suppresses-at-the-threshold
    reason: A box is suppressed when its overlap equals the threshold, and not only above it. So a threshold of 0 keeps one box, even if no two touch.
    source: tflite/kernels/internal/reference/non_max_suppression.h, NonMaxSuppression
    case:
      inputs:
        boxes: [[0, 0, 1, 1], [2, 2, 3, 3]]
        scores: [0.9, 0.8]
      attrs: {max_output_size: 2, iou_threshold: 0}
