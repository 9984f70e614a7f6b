format: 2
faults:
  - backend: xnnpack
    isa: [x86]
    op: add
    check: forward
    verdicts: [special]
    when: some(isnan(a + b))
    cause: the-clamp-turns-nan-into-its-lower-bound
    reason: Every result is clamped with maxps, which turns NaN into output_min, here -inf.
    source: src/f32-vbinary/vopc-avx512f.c.in
    case:
      inputs: {a: .nan, b: 0}

  - backend: xnnpack
    isa: [x86]
    op: softmax
    check: forward
    verdicts: [special]
    when: some(isnan(x))
    cause: the-clamp-turns-nan-into-its-lower-bound
    reason: The last pass scales with a kernel that clamps, which turns NaN into -inf.
    source: xnn_compute_f32_three_pass_softmax
    case:
      inputs: {x: [.nan]}
