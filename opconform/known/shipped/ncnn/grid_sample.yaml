format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: grid_sample
    check: forward
    verdicts: [wrong_value, special]
    when: padding_mode == 'reflection' and largest_magnitude(grid) > (3 if mode != 'cubic' else 3 - 4 / max(min(shape(x)[2:]) - 1, 1))
    cause: grid-sample-reflects-once
    reason: A coordinate is reflected once at each side, so one that lies more than an image away is not brought back.
    source: src/layer/x86/gridsample_compute_blob.h, compute_coord
    case:
      inputs:
        x: [[[[1, 2]]]]
        grid: [[[[4.5, 0]]]]
      attrs: {padding_mode: reflection}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: grid_sample
    check: forward
    verdicts: [wrong_value, special]
    when: mode == 'nearest' and any(some(((grid + 1) * (n - 1) if align_corners else (grid + 1) * n - 1) % 2 == 1) for n in shape(x)[2:])
    cause: grid-sample-rounds-ties-up
    reason: The nearest pixel is floor(x + 0.5), where PyTorch and ONNX take the even one at a tie.
    source: src/layer/x86/gridsample_nearest_compute_blob.h
    case:
      inputs:
        x: [[[[1, 2]]]]
        grid: [[[[0, 0]]]]
      attrs: {mode: nearest}

  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: grid_sample
    check: forward
    verdicts: [wrong_value]
    when: mode == 'cubic' and (count(x == 0) > size(x) / 2 or largest_magnitude(x) > 1e6 or (padding_mode == 'zeros' and largest_magnitude(grid) > 1))
    error: 0.005
    cause: bicubic-last-weight-cancels
    reason: The first cubic weight is a sum of terms up to 15, and the last is 1 less the others. They can be off by over 1e-6, which shows beside pixels of 0.
    source: src/layer/x86/gridsample_bicubic_apply_interpolation.h, cubic_interp1d
    case:
      inputs:
        x: [[[[1]]]]
        grid: [[[[3.999, 0]]]]
      attrs: {mode: cubic}
