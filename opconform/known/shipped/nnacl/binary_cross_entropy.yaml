format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: binary_cross_entropy
    check: forward
    route: [BinaryCrossEntropy]
    verdicts: [wrong_value, special]
    when: size(target) == 1 and reduction != 'none'
    cause: bce-counts-a-single-loss-twice
    reason: "A single loss is counted twice: an odd last term is added to the first, even when it is the first."
    source: fp32_grad/binary_cross_entropy.c, BinaryCrossEntropy
    case:
      inputs:
        probability: 0.5
        target: 0
      attrs: {reduction: mean}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: binary_cross_entropy
    check: forward
    route: [BinaryCrossEntropy]
    verdicts: [wrong_value, special]
    when: lowest(probability) < 1e-05
    severity: intended
    cause: bce-adds-an-epsilon
    reason: 1e-12 is added to each probability before its logarithm, which lowers the loss of a tiny one.
    source: "fp32_grad/binary_cross_entropy.c, BinaryCrossEntropyLossKernel: a named constant"
    case:
      inputs:
        probability: [2e-10, 0.5]
        target: [1, 0]
      attrs: {reduction: mean}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: binary_cross_entropy
    check: infer
    route: [BinaryCrossEntropyInferShape]
    verdicts: [wrong_shape]
    when: reduction != 'none'
    severity: intended
    cause: bce-reduces-to-shape-1
    reason: A summed or averaged loss is given the shape (1), not ().
    source: "infer/binary_cross_entropy_infer.c, BinaryCrossEntropyInferShape: sets this shape, and its unit test asserts it"
    case:
      inputs:
        probability: 0.5
        target: 0
      attrs: {reduction: mean}
