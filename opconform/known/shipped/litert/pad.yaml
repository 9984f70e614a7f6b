format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: pad
    check: forward
    route: [MIRROR_PAD/builtin]
    verdicts: [rejected]
    when: mode == 'reflect' and size(x) == 0
    cause: mirror-pad-refuses-an-empty-axis
    reason: A reflected border may be one less than its axis, so an empty axis is refused even with no border.
    source: tflite/kernels/mirror_pad.cc
    case:
      inputs:
        x: {shape: [0]}
      attrs: {pads: [0, 0], mode: reflect}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: pad
    check: infer
    route: [MIRROR_PAD]
    verdicts: [rejected]
    when: mode == 'reflect' and size(x) == 0
    cause: mirror-pad-refuses-an-empty-axis
    reason: A reflected border may be one less than its axis, so an empty axis is refused even with no border.
    source: tflite/kernels/mirror_pad.cc
    case:
      inputs:
        x: {shape: [0]}
      attrs: {pads: [0, 0], mode: reflect}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: pad
    check: forward
    route: [STABLEHLO_PAD/builtin]
    verdicts: [wrong_shape]
    when: size(y) == 0 and max(shape(y)) > 0
    cause: stablehlo-pad-zeroes-every-dim
    reason: If one dim of the result is 0, all its dims are set to 0.
    source: tflite/kernels/stablehlo_pad.cc, PadData::Setup
    case:
      inputs:
        x: {shape: [1, 0]}
      attrs: {pads: [0, 0, 0, 0]}

  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: pad
    check: infer
    route: [STABLEHLO_PAD]
    verdicts: [wrong_shape]
    when: size(y) == 0 and max(shape(y)) > 0
    cause: stablehlo-pad-zeroes-every-dim
    reason: If one dim of the result is 0, all its dims are set to 0.
    source: tflite/kernels/stablehlo_pad.cc, PadData::Setup
    case:
      inputs:
        x: {shape: [1, 0]}
      attrs: {pads: [0, 0, 0, 0]}
