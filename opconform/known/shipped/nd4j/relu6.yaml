format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: relu6
    check: forward
    route: [relu6, relu6/f, relu6/view, relu6/prefilled, SameDiff.Relu6, relu6/3 threads]
    verdicts: [special]
    when: any_nan(x)
    cause: relu6-drops-nan
    reason: NaN fails the comparison with 6, so it becomes 6.
    source: libnd4j/include/ops/ops.h, RELU6
    case:
      inputs:
        x: nan
