format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: non_max_suppression
    check: forward
    verdicts: [wrong_shape, wrong_value]
    when: shape(boxes)[1] > 1 and max_output_boxes_per_class > 1 and (iou_threshold == 0 or iou_threshold in [0.125, 0.25, 0.5, 1] and not any_fraction(boxes * 2))
    cause: nms-suppresses-at-the-threshold
    reason: A box whose overlap equals the threshold is suppressed. With ONNX's default of 0, only the best box of a class is kept.
    source: src/plugins/intel_cpu/src/nodes/non_max_suppression.cpp (iou >= m_iou_threshold)
    case:
      inputs:
        boxes: [[[0, 0, 1, 1], [2, 2, 3, 3]]]
        scores: [[[2, 1]]]
      attrs: {max_output_boxes_per_class: 2}
