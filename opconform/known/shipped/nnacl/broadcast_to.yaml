format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: broadcast_to
    check: forward
    route: [BroadcastToSize32, BroadcastToSize16, BroadcastToSize64, BroadcastToSize8]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: rank(y) == 0
    unstable: true
    cause: broadcast-to-scalar-reads-index-minus-1
    reason: For a scalar output it reads the shapes at index -1, and never writes the result.
    source: base/broadcast_to.c, BROADCAST_TO_SIZE_IMPL
    case:
      inputs:
        x: 0
      attrs: {shape: []}
