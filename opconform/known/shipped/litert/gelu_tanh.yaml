format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: gelu_tanh
    check: forward
    route: [GELU/xnnpack, GELU/xnnpack/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) == 'float16' and lowest(x) < -3.2
    cause: float16-gelu-never-reaches-zero
    reason: At the end of its range the approximation of tanh stops 0.001 short of -1, so a negative x gives 0.00054 x and not 0.
    source: XNNPACK, src/f16-vapproxgelu/f16-f32acc.c.in
    case:
      dtype: float16
      inputs:
        x: [-100]
