format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: remainder
    check: forward
    route: [FLOOR_MOD/builtin]
    verdicts: [crash]
    when: dtype(a) in ['int32', 'int64'] and some((a == -2 ** (bit_width(dtype(a)) - 1)) & (b == -1))
    cause: floor-mod-traps-on-overflow
    reason: The remainder of the lowest integer by -1 is 0, but the division that finds it overflows and raises SIGFPE.
    source: tflite/kernels/internal/reference/floor_mod.h, FloorMod
    case:
      dtype: int32
      inputs:
        a: [-2147483648]
        b: [-1]
