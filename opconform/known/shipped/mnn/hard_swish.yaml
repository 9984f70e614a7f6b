format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: hard_swish
    check: gradient
    route: [model.HARDSWISH/NCHW, model.HARDSWISH/NC4HW4, model.HARDSWISH/NHWC]
    verdicts: [special]
    when: any_infinite(x)
    cause: hard-swish-gradient-multiplies-by-a-mask
    reason: UnaryGrad multiplies x by a mask of 0, so an infinite x gives NaN.
    source: tools/train/source/grad/UnaryGrad.cpp, UnaryGrad::onGrad
    case:
      inputs:
        x: [-inf]
      dy: [1]
