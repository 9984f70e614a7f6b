format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: rsqrt
    check: forward
    verdicts: [special]
    when: smallest_magnitude(x) < 1.2e-38 or highest(x) == inf
    cause: rsqrt-newton-step
    reason: The reciprocal root is an estimate and a Newton step, which gives NaN for 0 and for infinity.
    source: src/layer/x86/x86_usability.h, _mm512_comp_rsqrt1_ps and its twins
    case:
      inputs:
        x: [0, 0, 0, 0]
