format: 1
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: pad
    check: forward
    route: [pad, pad/f, pad/prefilled, pad/view, SameDiff.Pad, pad/3 threads]
    verdicts: [crash]
    when: rank(x) == 0 and mode == 'constant'
    severity: edge
    cause: pad-has-no-case-for-empty-paddings
    reason: Padding a scalar in constant mode kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/pad.cpp, pad_
    case:
      inputs:
        x: 1
      attrs: {pads: []}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: pad
    check: forward
    route: [pad, pad/prefilled, SameDiff.Pad, pad/3 threads]
    verdicts: [wrong_value, crash, corrupted, timeout, special]
    when: size(x) == 0 and mode == 'constant'
    cause: pad-has-no-empty-case
    reason: Padding an empty tensor in constant mode can kill the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/pad.cpp, pad_
    case:
      inputs:
        x: {shape: [0]}
      attrs: {pads: [0, 2]}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: pad
    check: forward
    route: [pad, SameDiff.Pad, pad/3 threads]
    verdicts: [rejected]
    when: size(x) == 0 and mode == 'reflect'
    severity: intended
    cause: reflect-pad-needs-a-width-below-the-size
    reason: In reflect mode a width must be less than the size, so an empty axis is refused even with no padding.
    source: libnd4j/include/ops/declarable/generic/transforms/pad.cpp, REQUIRE_TRUE (on the widths of REFLECT mode)
    case:
      inputs:
        x: {shape: [0]}
      attrs: {pads: [0, 0], mode: reflect}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: pad
    check: gradient
    route: [SameDiff.Pad]
    verdicts: [wrong_value, special]
    when: mode != 'constant' and any(width > 0 for width in pads)
    cause: pad-gradient-ignores-the-mode
    reason: Pad.doDiff slices dy whatever the mode, so the gradient of the mirrored border is lost.
    source: org/nd4j/linalg/api/ops/impl/transforms/Pad.java, doDiff
    case:
      inputs:
        x: [1, 2]
      attrs: {pads: [1, 0], mode: reflect}
      dy: [1, 1, 1]

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: pad
    check: gradient
    route: [SameDiff.Pad]
    verdicts: [crash]
    when: rank(x) == 0 and mode == 'constant'
    severity: edge
    cause: pad-has-no-case-for-empty-paddings
    reason: Padding a scalar in constant mode kills the JVM.
    source: libnd4j/include/ops/declarable/helpers/cpu/pad.cpp, pad_
    case:
      inputs:
        x: 1
      attrs: {pads: []}
      dy: 1
