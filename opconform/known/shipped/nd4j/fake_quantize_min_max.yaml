format: 2
faults:
  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: fake_quantize_min_max
    check: invalid
    route: ["infer: fake_quant_with_min_max_vars.calculateOutputShape", "infer: fake_quant_with_min_max_vars_per_channel.calculateOutputShape"]
    breaks: bits_in_range
    verdicts: [accepted]
    share: 1
    cause: generated-shape-function-copies-its-input
    reason: The shape function does not check the number of bits.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: 0
        min: 0
        max: 0
      attrs: {num_bits: 0, narrow_range: false}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: fake_quantize_min_max
    check: invalid
    route: ["infer: fake_quant_with_min_max_vars_per_channel.calculateOutputShape", "infer: fake_quant_with_min_max_vars.calculateOutputShape"]
    breaks: ends_match
    verdicts: [accepted]
    share: 1
    cause: generated-shape-function-copies-its-input
    reason: The shape function does not check the shapes of min and max.
    source: libnd4j/include/system/op_boilerplate.h, CONFIGURABLE_OP_IMPL
    case:
      inputs:
        x: 0
        min: [0]
        max: [0, 0]
      attrs: {num_bits: 8, narrow_range: false}

  - backend: nd4j
    versions: [1.0.0-M2.1]
    isa: [x86]
    op: fake_quantize_min_max
    check: invalid
    route: [fake_quant_with_min_max_vars]
    breaks: ends_match
    verdicts: [accepted]
    share: 1
    cause: fake-quant-reads-first-range
    reason: The op reads the first element of min and of max, and does not check how many they have.
    source: libnd4j/include/ops/declarable/helpers/cpu/fake_quantization.cpp, fakeQuantWithMinMaxVars_
    case:
      inputs:
        x: 0
        min: [0]
        max: [0, 0]
      attrs: {num_bits: 8, narrow_range: false}
