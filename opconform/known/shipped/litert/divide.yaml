format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: divide
    check: forward
    route: [DIV/builtin, DIV/reference]
    verdicts: [special]
    when: is_floating(a) and some(isinf(rounded(a / b, dtype(a))))
    cause: no-activation-clamps-to-finite
    reason: With no fused activation the result is still clamped to the finite range, so an infinity becomes the largest finite number.
    source: tflite/kernels/kernel_util.h, CalculateActivationRange
    case:
      inputs:
        a: [inf]
        b: [1]
