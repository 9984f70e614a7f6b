format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: crop_and_resize
    check: forward
    route: [expr.crop_and_resize/NHWC, expr.crop_and_resize/NHWC/4 threads]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: >-
      any_nonfinite(boxes) or largest_magnitude(boxes) > 1e30
    unstable: true
    cause: crop-takes-nan-as-an-index
    reason: A coordinate that is NaN passes the test for being outside, and becomes an index.
    source: source/backend/cpu/CPUCropAndResize.cpp, CPUCropAndResize::CropAndResize
    case:
      inputs: {x: [[[[0]]]], boxes: [[0, nan, 0, 0]], box_indices: [0]}
      attrs: {crop_size: [1, 1]}
