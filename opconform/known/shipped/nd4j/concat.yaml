format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: concat
    check: gradient
    route: [concat_bp, concat_bp/3 threads]
    verdicts: [rejected]
    when: size(y) == 0
    cause: sub-array-of-an-empty-array-throws
    reason: NDArray's sub-array method throws on an empty array, so an empty dy is refused.
    source: libnd4j/include/array/NDArray.hXX, NDArray::operator()
    case:
      inputs:
        xs:
          - {shape: [0]}
      attrs: {axis: 0}
      dy: {shape: [0]}
