format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: not_equal
    check: forward
    route: [NOT_EQUAL/builtin]
    verdicts: [wrong_value]
    when: dtype(a) == 'int16'
    unstable: true
    cause: not-equal-skips-plain-int16
    reason: For int16 without quantisation the kernel returns success and writes nothing, so the result is what the memory held. EQUAL has the missing branch.
    source: tflite/kernels/comparisons.cc, NotEqualEval
    case:
      dtype: int16
      inputs:
        a: [1, 1, 1, 1, 1, 1, 1, 1]
        b: [1, 2, 1, 2, 1, 2, 1, 2]
