format: 1
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: roi_align
    check: forward
    route: [RoiAlign, RoiAlign/3 threads]
    verdicts: [rejected]
    cause: no-kernel-at-the-newest-opset
    reason: From opset 22 there is no kernel for RoiAlign.
    source: Experiments
    case:
      inputs: {x: [[[[0]]]], rois: [[0, 0, 1, 1]], batch_indices: [0]}
      attrs: {}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: roi_align
    check: infer
    route: [RoiAlign]
    verdicts: [rejected]
    cause: no-kernel-at-the-newest-opset
    reason: From opset 22 there is no kernel for RoiAlign.
    source: Experiments
    case:
      inputs: {x: [[[[0]]]], rois: [[0, 0, 1, 1]], batch_indices: [0]}
      attrs: {}
