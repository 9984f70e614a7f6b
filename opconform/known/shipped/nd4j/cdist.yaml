format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cdist
    check: forward
    route: [EuclideanDistance/f, ManhattanDistance/f]
    verdicts: [wrong_value, special]
    when: min(shape(y)) >= 2
    cause: reduce3-ignores-the-order-of-the-result
    reason: The distances are written in C order, whatever the order of the result.
    source: libnd4j/include/helpers/Loops.h, loopReduce3All
    case:
      inputs:
        a: [[0], [1]]
        b: [[2], [4]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cdist
    check: forward
    route: [EuclideanDistance, EuclideanDistance/f, EuclideanDistance/view, EuclideanDistance/prefilled, EuclideanDistance/3 threads, ManhattanDistance, ManhattanDistance/f, ManhattanDistance/view, ManhattanDistance/prefilled, ManhattanDistance/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) in ['float16', 'bfloat16'] and shape(a)[-1] >= 64
    narrow_sums: true
    cause: reduce3-sums-in-16-bits
    reason: The sum along a row is held in 16 bits, so small terms are lost.
    source: libnd4j/include/helpers/Loops.h, loopReduce3All
    case:
      dtype: bfloat16
      inputs:
        a: {shape: [1, 1024], values: 1}
        b: {shape: [1, 1024], values: 0}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cdist
    check: invalid
    route: [EuclideanDistance, ManhattanDistance]
    breaks: rows_match
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: all-distances-row-lengths-unchecked
    reason: The rows of b are taken to be as long as those of a, so they are counted wrongly and read out of bounds.
    source: libnd4j/include/helpers/Loops.h, loopReduce3All
    case:
      inputs:
        a: [[1, 2, 3]]
        b: [[1, 2], [3, 4]]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: cdist
    check: forward
    route: [EuclideanDistance, EuclideanDistance/f, EuclideanDistance/view, EuclideanDistance/prefilled, EuclideanDistance/3 threads]
    verdicts: [wrong_value, special]
    when: dtype(a) == 'bfloat16' and (any_nan(a, b) or largest_magnitude(a, b) < 0.001 or largest_magnitude(a, b) * shape(a)[-1] ** 0.5 > 30000)
    cause: bfloat16-sqrt-rounds-to-float16
    reason: A bfloat16 square root is rounded to float16, so large distances overflow, small ones lose digits and NaN is lost.
    source: libnd4j/include/math/platformmath.h, p_sqrt
    case:
      dtype: bfloat16
      inputs:
        a: [[1e6]]
        b: [[0]]
