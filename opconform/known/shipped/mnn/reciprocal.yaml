format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: reciprocal
    check: forward
    route: [expr.reciprocal/NCHW/fp16, expr.reciprocal/NC4HW4/fp16]
    verdicts: [wrong_value]
    when: size(x) > 0
    error: 0.005
    cause: fp16-reciprocal-is-an-estimate
    reason: It is the CPU's estimate of the reciprocal with no step of refinement, and so has 8 good bits of 11.
    source: source/backend/arm82/Arm82Unary.cpp, VecRecipocal
    case:
      inputs:
        x: {dtype: float16, values: [-0.296875]}
