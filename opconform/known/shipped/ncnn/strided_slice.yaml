format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: strided_slice
    check: forward
    verdicts: [wrong_shape, rejected, crash, timeout]
    when: any(start < -length for start, length in zip(starts, shape(x)))
    cause: crop-does-not-clamp-its-start
    reason: Crop clamps its end but not its start, so a start before the beginning gives a larger result, read from outside the input.
    source: src/layer/crop.cpp, Crop::resolve_crop_roi
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [-3], ends: [2], steps: [1]}
