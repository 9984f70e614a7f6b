format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: max_pool3d
    check: forward
    route: [STABLEHLO_REDUCE_WINDOW/builtin, STABLEHLO_REDUCE_WINDOW/builtin/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: extremes-pass-over-nan
    reason: The running maximum is replaced unless a comparison with the element is true, so a NaN is replaced by the next element.
    source: tflite/kernels/stablehlo_reduce_window.cc, Max
    case:
      inputs:
        x: [[[[[nan, 1]]]]]
      attrs: {kernel_shape: [1, 1, 2]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: max_pool3d
    check: forward
    route: [STABLEHLO_REDUCE_WINDOW/builtin, STABLEHLO_REDUCE_WINDOW/builtin/3 threads]
    verdicts: [rejected]
    when: size(x) == 0 and max(pads) > 0
    severity: intended
    cause: reduce-window-refuses-empty
    reason: With padding, a tensor that has no elements is refused.
    source: tflite/kernels/stablehlo_reduce_window.cc
    case:
      inputs:
        x: {shape: [0, 1, 1, 1, 2]}
      attrs: {kernel_shape: [1, 1, 2], pads: [0, 0, 0, 0, 0, 1]}
