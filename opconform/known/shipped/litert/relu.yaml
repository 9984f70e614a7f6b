format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: relu
    check: forward
    route: [RELU/xnnpack, RELU/xnnpack/3 threads]
    verdicts: [special]
    when: dtype(x) == 'float16' and any_nan(x)
    cause: float16-clamp-loses-nan
    reason: The float16 clamp gives its lower end for NaN, where the float32 one keeps NaN.
    source: XNNPACK, src/f16-vclamp/f16c.c.in
    case:
      dtype: float16
      inputs:
        x: [nan]
