format: 2
faults:
  - backend: ncnn
    versions: [1.0.20261020]
    isa: [x86]
    op: pad
    check: forward
    route: [Padding/bf16]
    verdicts: [wrong_value, special]
    when: mode == 'constant' and constant_value != 0 and max(pads) > 0
    cause: bf16-padding-is-float16
    reason: With bfloat16 storage and use_fp16_storage at its default, the pad value is written as float16 and read as bfloat16, so 1 becomes 0.0078.
    source: src/layer/x86/padding_x86.cpp, Padding_x86::forward_bf16s_fp16s; src/layer/padding.cpp
    case:
      dtype: bfloat16
      inputs:
        x: [5]
      attrs: {pads: [1, 0], constant_value: 1}
