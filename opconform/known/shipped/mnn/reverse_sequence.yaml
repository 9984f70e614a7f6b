format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: reverse_sequence
    check: forward
    route: [expr.reverse_sequence/NCHW, expr.reverse_sequence/NHWC, expr.reverse_sequence/NCHW/4 threads, converter, expr.reverse_sequence/NCHW/fp16]
    verdicts: [rejected]
    when: any_zero(sequence_lens) and size(x) > 0
    severity: intended
    cause: reverse-sequence-refuses-length-zero
    reason: A sequence of length 0 is refused.
    source: source/geometry/GeometryReverseSequence.cpp, GeometryReverseSequence::onCompute
    case:
      inputs:
        x: [[0]]
        sequence_lens: [0]
