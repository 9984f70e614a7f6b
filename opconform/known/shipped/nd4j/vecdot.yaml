format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: vecdot
    check: forward
    route: [Dot/f]
    verdicts: [wrong_value, special]
    when: len([n for n in shape(y) if n > 1]) >= 2 and size(a) > 0
    severity: bug
    error: {typical: 2, worst: 2}
    share: 0.96
    cause: reduce3-ignores-the-order-of-the-result
    reason: The results are written in C order, whatever the order of the result.
    source: libnd4j/include/helpers/Loops.h, loopReduce3
    case:
      inputs:
        a: [[[1, 0], [2, 0]], [[3, 0], [4, 0]]]
        b: {shape: [2, 2, 2], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: vecdot
    check: forward
    route: [Dot/prefilled]
    verdicts: [wrong_value]
    when: size(a) == 0 and size(y) > 0
    severity: edge
    cause: reduce3-has-no-empty-case
    reason: For empty vectors it writes as many zeros as the input has elements, so the result is left unwritten.
    source: libnd4j/include/loops/cpu/reduce3.hpp, execScalar
    case:
      inputs:
        a: {shape: [0]}
        b: {shape: [0]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: vecdot
    check: forward
    route: [Dot, Dot/f, Dot/view, Dot/prefilled, Dot/3 threads, SameDiff.Dot]
    verdicts: [wrong_value, special]
    # Whole numbers add up exactly as far as 2,048 in float16, and 256 in bfloat16.
    when: >-
      dtype(a) in ['float16', 'bfloat16'] and shape(a)[axis] >= 32
      and (any_fraction(a, b) or some(row_sum(abs(a * b), axis) > (2048 if dtype(a) == 'float16' else 256)))
    narrow_sums: true
    severity: bug
    cause: reduce3-sums-in-16-bits
    reason: The sum is held in 16 bits, so small terms are lost.
    source: libnd4j/include/helpers/Loops.h, loopReduce3
    case:
      dtype: bfloat16
      inputs:
        a: {shape: [2, 1024], values: 1}
        b: {shape: [2, 1024], values: 1}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: vecdot
    check: invalid
    route: [Dot]
    breaks: shapes_broadcast
    verdicts: [accepted, corrupted, crash, timeout]
    severity: unchecked
    cause: reduce3-shapes-unchecked
    reason: Operands of different lengths are taken for one vector beside many, with no check of the shapes, so memory is overrun.
    source: libnd4j/include/helpers/Loops.h, loopReduce3
    case:
      inputs:
        a: [[1, 2], [3, 4], [5, 6]]
        b: [[1, 2], [3, 4]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: vecdot
    check: invalid
    route: ["infer: Dot.calculateOutputDataTypes"]
    breaks: dtypes_match
    verdicts: [accepted]
    severity: unchecked
    cause: reduce3-dtype-rule-reads-one-input
    reason: The dtype rule looks only at a. So does the kernel, which reads b as if it had a's dtype.
    source: org/nd4j/linalg/api/ops/impl/reduce3/BaseReduce3Op.java, calculateOutputDataTypes
    case:
      inputs:
        a: {dtype: float32, values: [1]}
        b: {dtype: float64, values: [1]}
