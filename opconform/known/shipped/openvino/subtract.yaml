format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: subtract
    check: forward
    verdicts: [wrong_value]
    when: dtype(a) == 'uint8' and some((a - b > 255) | (a - b < 0))
    cause: bytes-are-computed-in-float32
    reason: Arithmetic on uint8 is done in float32, and the result saturates instead of wrapping around.
    source: src/plugins/intel_cpu/src/nodes/kernels/jit_eltwise_common.cpp, get_precision
    case:
      inputs:
        a: {dtype: uint8, values: [4]}
        b: {dtype: uint8, values: [8]}
