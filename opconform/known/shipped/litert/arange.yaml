format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: arange
    check: forward
    route: [RANGE/builtin]
    verdicts: [rejected]
    when: (values(stop)[0] - values(start)[0]) * values(step)[0] < 0
    severity: intended
    cause: range-refuses-the-wrong-direction
    reason: A step that leads away from the stop is refused, where the range is empty.
    source: tflite/kernels/range.cc, GetSize
    case:
      inputs:
        start: 1
        stop: 0
        step: 1

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: arange
    check: infer
    route: [RANGE]
    verdicts: [rejected]
    when: (values(stop)[0] - values(start)[0]) * values(step)[0] < 0
    severity: intended
    cause: range-refuses-the-wrong-direction
    reason: A step that leads away from the stop is refused, where the range is empty.
    source: tflite/kernels/range.cc, GetSize
    case:
      inputs:
        start: 1
        stop: 0
        step: 1

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: arange
    check: forward
    route: [RANGE/builtin]
    verdicts: [wrong_shape, rejected]
    when: not is_floating(start) and abs(values(stop)[0] - values(start)[0]) + abs(values(step)[0]) > 2 ** (bit_width(dtype(start)) - 1)
    cause: range-length-overflows
    reason: The length is worked out in the dtype of the elements, and overflows when the span and the step add up to more than it holds.
    source: tflite/kernels/range.cc, GetSize
    case:
      dtype: int32
      inputs:
        start: -2147483647
        stop: 2147483646
        step: 1073741824

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: arange
    check: infer
    route: [RANGE]
    verdicts: [wrong_shape, rejected]
    when: not is_floating(start) and abs(values(stop)[0] - values(start)[0]) + abs(values(step)[0]) > 2 ** (bit_width(dtype(start)) - 1)
    cause: range-length-overflows
    reason: The length is worked out in the dtype of the elements, and overflows when the span and the step add up to more than it holds.
    source: tflite/kernels/range.cc, GetSize
    case:
      dtype: int32
      inputs:
        start: -2147483647
        stop: 2147483646
        step: 1073741824
