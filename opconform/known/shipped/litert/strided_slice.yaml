format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: strided_slice
    check: invalid
    route: [STRIDED_SLICE/builtin, STRIDED_SLICE/reference]
    breaks: lengths_match
    verdicts: [accepted, corrupted, crash, timeout]
    when: len(starts) == len(ends)
    unstable: true
    cause: strided-slice-lengths-unchecked
    reason: The number of starts is compared with that of the ends, but not with that of the steps or with the rank.
    source: tflite/kernels/strided_slice.cc, Prepare
    case:
      inputs:
        x: [1, 2]
      attrs: {starts: [0], ends: [1], steps: [1, 1]}
