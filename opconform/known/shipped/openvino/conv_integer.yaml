format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: conv_integer
    check: forward
    parts: [conversion]
    verdicts: [rejected]
    when: given(w_zero_point) and not given(x_zero_point)
    cause: left-out-zero-point-is-not-recognised
    reason: A first zero point that is left out before a second is taken for a tensor, and the model cannot be compiled.
    source: src/frontends/onnx/frontend/src/op/conv_integer.cpp
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1]]]]}
        w: {dtype: uint8, values: [[[[1]]]]}
        w_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: conv_integer
    check: forward
    parts: [conversion]
    verdicts: [rejected]
    when: size(x) == 0
    cause: conv-integer-refuses-an-empty-batch
    reason: With an empty batch, a transformation of the model fails.
    source: The runtime's own message, from the pass UnsupportedNodesStridesPropagation
    case:
      inputs:
        x: {dtype: uint8, shape: [0, 1, 1, 4], values: []}
        w: {dtype: uint8, values: [[[[1]]]]}
        x_zero_point: {dtype: uint8, values: 1}
      attrs: {strides: [1, 2], dilations: [1, 2]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: conv_integer
    check: invalid
    breaks: groups_positive
    verdicts: [accepted]
    cause: groups-unchecked
    reason: A number of groups under 1 acts as 1.
    source: Experiments
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1]]]]}
        w: {dtype: uint8, values: [[[[1]]]]}
      attrs: {groups: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: conv_integer
    check: forward
    verdicts: [wrong_value]
    when: prod(shape(w)[1:]) > 258 and some(row_sum(abs(w - (lowest(w_zero_point) if given(w_zero_point) else 0)), [1, 2, 3]) * 255 > 2 ** 24)
    cause: int32-is-computed-in-float32
    reason: It computes int32 in float32, which keeps only 24 bits.
    source: Experiments; the CPU device's documentation lists INT32 among the precisions that it computes in
    case:
      inputs:
        x: {dtype: uint8, values: [[[[255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255]]]]}
        w: {dtype: uint8, values: [[[[255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255]]]]}
