format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: full
    check: forward
    route: [expr.fill/NCHW, expr.fill/NHWC, expr.fill/NCHW/4 threads, converter, expr.fill/NCHW/fp16]
    verdicts: [rejected]
    when: rank(y) == 0
    cause: fill-leaves-a-scalar-unwritten
    reason: A 0-d result is never given a region or memory.
    source: source/geometry/GeometryFill.cpp, GeometryFill::onCompute
    case:
      inputs:
        fill_value: 0
      attrs: {shape: []}
