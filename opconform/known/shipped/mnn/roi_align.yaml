format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: roi_align
    check: forward
    route: [expr.roi_align/NC4HW4, expr.roi_align/NC4HW4/4 threads, expr.roi_align/NC4HW4/fp16]
    verdicts: [wrong_value]
    when: >-
      mode == 'avg' and sampling_ratio == 0 and coordinate_transformation_mode == 'half_pixel' and any(0 in
      [right - left, bottom - top] for left, top, right, bottom in zip(*[values(rois)[i::4] for i in
      range(4)]))
    cause: roi-align-divides-by-no-samples
    reason: A region without width or height gets no samples, and its mean is NaN where ONNX has 0.
    source: source/backend/cpu/CPUROIAlign.cpp, CPUROIAlign::onExecute
    case:
      inputs: {x: [[[[0]]]], rois: [[0, 0, 0, 0]], batch_indices: [0]}
      attrs: {}
