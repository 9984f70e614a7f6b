format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: arange
    check: forward
    verdicts: [wrong_shape]
    when: some((stop - start) * step < 0)
    cause: range-ignores-the-direction
    reason: The length comes from the magnitudes of the span and the step, so a range that should be empty has elements.
    source: src/plugins/intel_cpu/src/nodes/range.cpp, getWorkAmount
    case:
      inputs:
        start: 0
        stop: 2
        step: -1

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: arange
    check: forward
    verdicts: [wrong_shape, rejected]
    when: dtype(start) == 'int32' and some(abs(stop - start) + abs(step) >= 2 ** 31)
    cause: range-span-overflows
    reason: The length is computed in int32, which a wide span overflows.
    source: src/plugins/intel_cpu/src/nodes/range.cpp, getWorkAmount
    case:
      inputs:
        start: {dtype: int32, values: -2147483647}
        stop: {dtype: int32, values: 2147483647}
        step: {dtype: int32, values: 1073741824}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: arange
    check: invalid
    breaks: step_not_zero
    verdicts: [accepted, crash]
    cause: range-step-unchecked
    reason: A step of 0 is not refused. For integers the process dies of a division by zero.
    source: src/plugins/intel_cpu/src/nodes/range.cpp, getWorkAmount
    case:
      inputs:
        start: 0
        stop: 1
        step: 0
