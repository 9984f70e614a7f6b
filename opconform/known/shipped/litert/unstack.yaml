format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: unstack
    check: forward
    route: [UNPACK/builtin]
    verdicts: [rejected]
    when: size(x) == 0
    severity: intended
    cause: unpack-refuses-empty
    reason: A tensor with no elements is refused.
    source: tflite/kernels/unpack.cc, Prepare
    case:
      inputs:
        x: {shape: [1, 0]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: unstack
    check: infer
    route: [UNPACK]
    verdicts: [rejected]
    when: size(x) == 0
    severity: intended
    cause: unpack-refuses-empty
    reason: A tensor with no elements is refused.
    source: tflite/kernels/unpack.cc, Prepare
    case:
      inputs:
        x: {shape: [1, 0]}
