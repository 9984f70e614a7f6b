format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: fake_quantize_min_max
    check: invalid
    route: [FAKE_QUANT/builtin]
    breaks: bits_in_range
    verdicts: [accepted]
    cause: fake-quant-bits-unchecked
    reason: The number of bits is not checked.
    source: tflite/kernels/fake_quant.cc, Prepare
    case:
      inputs:
        x: [1]
        min: 0
        max: 1
      attrs: {num_bits: 1}
