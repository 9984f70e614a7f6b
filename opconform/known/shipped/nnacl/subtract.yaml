format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: subtract
    check: forward
    route: ["CreateKernel(SubFusion)/constant b"]
    verdicts: [crash]
    when: size(a) == 0 and size(b) > 1
    cause: constant-broadcast-overruns-an-empty-buffer
    reason: A size of 0 against 1 is broadcast to 1, so a constant b is tiled into a buffer of 0 bytes.
    source: kernel/arithmetic.c, UpdateArithmeticParameter and ArithmeticBroadCastConstTensor
    case:
      inputs:
        a: {shape: [0]}
        b: [[0], [0]]
