format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: global_lp_pool
    check: forward
    route: [GlobalLpPool, GlobalLpPool/3 threads]
    verdicts: [rejected]
    cause: no-kernel-at-the-newest-opset
    reason: It has no kernel for the op's version 22, and runs it only up to op set 21.
    source: the runtime's own message, 'Could not find an implementation for GlobalLpPool(22)'
    case:
      inputs:
        x: [[[3, 4]]]

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: global_lp_pool
    check: infer
    route: [GlobalLpPool]
    verdicts: [rejected]
    cause: no-kernel-at-the-newest-opset
    reason: It has no kernel for the op's version 22, and runs it only up to op set 21.
    source: the runtime's own message, 'Could not find an implementation for GlobalLpPool(22)'
    case:
      inputs:
        x: [[[3, 4]]]
