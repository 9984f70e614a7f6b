format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: non_max_suppression
    check: forward
    route: [converter]
    verdicts: [wrong_value, wrong_shape]
    when: center_point_box and shape(boxes)[1] > 1 and max_output_boxes_per_class > 1
    cause: converter-ignores-center-point-box
    reason: The converter ignores center_point_box, so centres and sizes are read as corners.
    source: tools/converter/source/optimizer/onnxextra/OnnxNonMaxSuppression.cpp, OnnxNonMaxSuppressionTransformer
    case:
      inputs:
        boxes: [[[2, 2, 2, 2], [2, 2, 2, 2]]]
        scores: [[[2, 1]]]
      attrs: {max_output_boxes_per_class: 2, iou_threshold: 0.5, center_point_box: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: non_max_suppression
    check: forward
    route: [converter]
    verdicts: [timeout]
    when: shape(scores)[0] * shape(scores)[1] > 1000
    unstable: true
    cause: converter-unrolls-nms-quadratically
    reason: The converter builds a chain of ops for each image and class, in a time that grows with the square of their number. A thousand take seconds.
    source: tools/converter/source/optimizer/onnxextra/OnnxNonMaxSuppression.cpp, OnnxNonMaxSuppressionTransformer
    case:
      inputs:
        boxes: [[[0, 0, 1, 1]]]
        scores: {shape: [1, 8000, 1], values: 1}
      attrs: {max_output_boxes_per_class: 1}
