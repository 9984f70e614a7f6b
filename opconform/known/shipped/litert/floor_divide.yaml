format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: floor_divide
    check: forward
    route: [FLOOR_DIV/builtin]
    verdicts: [rejected]
    when: is_floating(b) and smallest_magnitude(b) < 1.2e-38
    severity: intended
    cause: floor-div-refuses-zero
    reason: A divisor of 0 is refused in floats too, where the quotient is infinite or NaN.
    source: tflite/kernels/floor_div.cc, EvalImpl
    case:
      inputs:
        a: [1]
        b: [0]
