format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: gather_nd
    check: forward
    route: [GATHER_ND/builtin]
    verdicts: [rejected]
    when: size(x) == 0 and size(indices) > 0
    severity: intended
    cause: gather-nd-refuses-empty-slices
    reason: An empty tensor is refused unless the indices are empty too, even where they are in range and name empty slices.
    source: tflite/kernels/gather_nd.cc, Eval
    case:
      inputs:
        x: {shape: [1, 0]}
        indices: [0]
