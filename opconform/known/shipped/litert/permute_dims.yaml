format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: permute_dims
    check: forward
    route: [TRANSPOSE/builtin, TRANSPOSE/reference]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: rank(x) == 0
    unstable: true
    cause: transpose-skips-a-scalar
    reason: The loop over the axes has no case for none, so for a 0-d tensor it goes by a size that was never set. It writes nothing, or crashes.
    source: tflite/kernels/internal/reference/transpose.h, TransposeImpl
    case:
      inputs:
        x: 1.5
      attrs: {axes: []}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: permute_dims
    check: invalid
    route: [TRANSPOSE/builtin, TRANSPOSE/reference]
    breaks: axes_distinct
    verdicts: [accepted, corrupted, crash, timeout]
    unstable: true
    cause: transpose-takes-a-repeated-axis
    reason: Each axis is checked to be in range, but not to come once, so the kernel can read outside its input.
    source: tflite/kernels/transpose.cc, ResizeOutputTensor
    case:
      inputs:
        x: [[1, 2], [3, 4]]
      attrs: {axes: [0, 0]}
