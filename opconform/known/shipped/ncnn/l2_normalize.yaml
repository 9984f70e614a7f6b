format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: l2_normalize
    check: forward
    verdicts: [special]
    when: largest_magnitude(x) > 1e18
    cause: rsqrt-newton-step
    reason: The reciprocal root is an estimate and a Newton step, which gives NaN for 0 and for infinity.
    source: src/layer/x86/x86_usability.h, _mm512_comp_rsqrt1_ps and its twins
    case:
      inputs:
        x: [[[inf, inf, inf, inf]], [[1, 1, 1, 1]]]
      attrs: {axis: 0}
