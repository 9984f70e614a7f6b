format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: hard_shrink
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: lambd > 0 and some((x < 0) & (x != -lambd))
    cause: float-less-compares-bits
    reason: The SSE vector's < compares the bits of floats as integers, which misorders negative numbers, zeros and NaN.
    source: source/math/Vec.hpp, operator< of the SSE Vec<float, 4>
    case:
      inputs:
        x: [-2, -0.25]
