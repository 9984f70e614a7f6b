format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: divide
    check: forward
    verdicts: [wrong_value]
    when: dtype(a) in ['int8', 'uint8'] and some((abs(a) % abs(b) * 2 >= abs(b)) & (b != 0))
    cause: bytes-are-computed-in-float32
    reason: With open sizes, a quotient of 8-bit integers is rounded to the nearest instead of towards zero.
    source: src/plugins/intel_cpu/src/nodes/kernels/jit_eltwise_common.cpp, get_precision
    case:
      inputs:
        a: {dtype: int8, values: [7]}
        b: {dtype: int8, values: [4]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: divide
    check: forward
    verdicts: [wrong_value]
    when: dtype(a) == 'int32' and (largest_magnitude(a) > 2 ** 24 or largest_magnitude(b) > 2 ** 24)
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        a: {dtype: int32, values: [16777217]}
        b: {dtype: int32, values: [1]}
