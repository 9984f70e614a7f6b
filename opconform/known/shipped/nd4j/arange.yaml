format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: arange
    check: forward
    route: [range, range/f, range/view, range/prefilled, range/3 threads]
    verdicts: [wrong_shape, rejected]
    when: any((b - a) * s > 0 and (b - a) % s != 0 and abs(1.0 * (a + (b - a) // s * s)) >= abs(1.0 * b) for a, b, s in zip(values(start), values(stop), values(step)))
    cause: range-rounds-its-length-by-magnitude
    reason: The length is rounded up only if the last number is nearer to zero than the stop, so a range that runs towards zero loses its last number.
    source: libnd4j/include/ops/declarable/generic/tensor/range.cpp, DECLARE_SHAPE_FN(range)
    case:
      inputs:
        start: 5
        stop: 0
        step: -2

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: arange
    check: forward
    route: [range, range/f, range/view, range/prefilled, range/3 threads]
    verdicts: [wrong_shape, rejected]
    when: any(abs(b - a) >= 2**63 for a, b, s in zip(values(start), values(stop), values(step)))
    cause: range-span-overflows
    reason: The distance between the ends overflows int64.
    source: libnd4j/include/ops/declarable/generic/tensor/range.cpp, DECLARE_SHAPE_FN(range)
    case:
      inputs:
        start: {dtype: int64, values: -9000000000000000000}
        stop: {dtype: int64, values: 9000000000000000000}
        step: {dtype: int64, values: 1000000000000000000}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: arange
    check: forward
    route: [range, range/f, range/view, range/prefilled, range/3 threads]
    verdicts: [wrong_shape, rejected]
    when: any((b - a) * s < 0 for a, b, s in zip(values(start), values(stop), values(step)))
    severity: intended
    cause: range-refuses-a-stop-behind-the-start
    reason: A stop that lies behind the start is refused, and does not give an empty result.
    source: libnd4j/include/ops/declarable/generic/tensor/range.cpp, DECLARE_SHAPE_FN(range)
    case:
      inputs:
        start: 3
        stop: 1
        step: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: arange
    check: infer
    route: [range.calculateOutputShape]
    verdicts: [wrong_shape, rejected]
    when: any((b - a) * s > 0 and (b - a) % s != 0 and abs(1.0 * (a + (b - a) // s * s)) >= abs(1.0 * b) for a, b, s in zip(values(start), values(stop), values(step)))
    cause: range-rounds-its-length-by-magnitude
    reason: The length is rounded up only if the last number is nearer to zero than the stop, so a range that runs towards zero loses its last number.
    source: libnd4j/include/ops/declarable/generic/tensor/range.cpp, DECLARE_SHAPE_FN(range)
    case:
      inputs:
        start: 5
        stop: 0
        step: -2

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: arange
    check: infer
    route: [range.calculateOutputShape]
    verdicts: [wrong_shape, rejected]
    when: any(abs(b - a) >= 2**63 for a, b, s in zip(values(start), values(stop), values(step)))
    cause: range-span-overflows
    reason: The distance between the ends overflows int64.
    source: libnd4j/include/ops/declarable/generic/tensor/range.cpp, DECLARE_SHAPE_FN(range)
    case:
      inputs:
        start: {dtype: int64, values: -9000000000000000000}
        stop: {dtype: int64, values: 9000000000000000000}
        step: {dtype: int64, values: 1000000000000000000}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: arange
    check: infer
    route: [range.calculateOutputShape]
    verdicts: [wrong_shape, rejected]
    when: any((b - a) * s < 0 for a, b, s in zip(values(start), values(stop), values(step)))
    severity: intended
    cause: range-refuses-a-stop-behind-the-start
    reason: A stop that lies behind the start is refused, and does not give an empty result.
    source: libnd4j/include/ops/declarable/generic/tensor/range.cpp, DECLARE_SHAPE_FN(range)
    case:
      inputs:
        start: 3
        stop: 1
        step: 1

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: arange
    check: forward
    route: [range, range/f, range/view, range/prefilled, range/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(start) == 'float16' and size(y) > 65504
    cause: range-holds-its-index-in-float16
    reason: The index is converted to float16 before it is multiplied, and overflows.
    source: libnd4j/include/ops/declarable/helpers/cpu/range.cpp, _range
    case:
      inputs:
        start: {dtype: float16, values: 0}
        stop: {dtype: float16, values: 2048}
        step: {dtype: float16, values: 0.03125}
