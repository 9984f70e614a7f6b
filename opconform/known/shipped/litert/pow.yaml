format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: pow
    check: forward
    route: [POW/builtin]
    verdicts: [special]
    when: is_floating(a) and size(b) == 1 and lowest(b) > 1.5 and some(isinf(rounded(abs(a) ** b, dtype(a))))
    cause: no-activation-clamps-to-finite
    reason: One whole exponent is computed by MUL, which clamps to the finite range, so an infinity becomes the largest finite number.
    source: tflite/kernels/internal/optimized/optimized_ops.h, BroadcastPow4D
    case:
      inputs:
        a: [inf, 1]
        b: [2]
