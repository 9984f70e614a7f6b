format: 1
faults:
  - backend: acme.py
    op: square
    check: forward
    versions: ["1.2.*"]
    verdicts: [wrong_value, special]
    when: rank(x) == 2
    reason: Matrices are doubled.
    link: https://example.com/bugs/17
  - backend: acme
    op: negative
    check: forward
    versions: "0.9"
    isa: [sse, avx2, avx512, neon, sve]
    verdicts: wrong_value
    reason: Mended in 1.0.
    case: {dtype: float32, inputs: {x: [1]}}
