format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: trunc
    check: forward
    route: [numpy.trunc/NCHW, numpy.trunc/NCHW/4 threads, numpy.trunc/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: some(abs(x) % 1 > 0.49)
    severity: intended
    cause: numpy-trunc-is-round
    reason: MNN.numpy.trunc is an alias of round.
    source: docs/pymnn/numpy.md, trunc, which says that it rounds, and turns 3.5 into 4
    case:
      inputs:
        x: [1.5]
