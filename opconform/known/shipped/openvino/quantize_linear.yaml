format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: forward
    route: [QuantizeLinear]
    verdicts: [rejected, wrong_shape, wrong_value, special]
    when: size(y_scale) != 1 and (block_size > 0 and shape(y_scale)[axis] != 1 or block_size == 0 and axis % rank(x) != rank(x) - 1)
    cause: quantize-ignores-an-open-axis
    reason: If the size of the axis is open, the scales are not aligned with it, and broadcast from the last axis instead.
    source: src/frontends/onnx/frontend/src/op/quantize_linear.cpp, opset_13::detail::quantize_linear
    case:
      inputs:
        x: [[4], [4]]
        y_scale: [1, 2]
        y_zero_point: {dtype: uint8, values: [0, 0]}
      attrs: {axis: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: forward
    verdicts: [wrong_value]
    when: some(y_zero_point % 2 == 1) and (any_half(x / lowest(y_scale)) or any_half(x / highest(y_scale)))
    cause: quantize-rounds-after-the-zero-point
    reason: It becomes a FakeQuantize, which rounds after it has added the zero point. So with an odd one, a tie goes to the other neighbour.
    source: src/frontends/onnx/frontend/src/op/quantize_linear.cpp, make_fake_quantize
    case:
      inputs:
        x: [0.5]
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 1}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: forward
    route: [QuantizeLinear/static]
    verdicts: [rejected]
    when: block_size > 0 and shape(x)[axis] % block_size != 0
    severity: intended
    cause: blocks-must-divide-the-axis
    reason: A last block that is shorter than the others is refused.
    source: The runtime's own message, 'must be divisible by the block size'
    case:
      inputs:
        x: [1, 2, 3]
        y_scale: [1, 1]
        y_zero_point: {dtype: uint8, values: [0, 0]}
      attrs: {axis: 0, block_size: 2}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: infer
    verdicts: [rejected]
    when: block_size > 0 and shape(x)[axis] % block_size != 0
    severity: intended
    cause: blocks-must-divide-the-axis
    reason: A last block that is shorter than the others is refused.
    source: The runtime's own message, 'must be divisible by the block size'
    case:
      inputs:
        x: [1, 2, 3]
        y_scale: [1, 1]
        y_zero_point: {dtype: uint8, values: [0, 0]}
      attrs: {axis: 0, block_size: 2}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: invalid
    breaks: block_size_not_negative
    verdicts: [accepted]
    cause: quantize-parameters-unchecked
    reason: A negative block size is not refused.
    source: Experiments
    case:
      inputs:
        x: [1]
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}
      attrs: {block_size: -1}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: invalid
    breaks: scales_match
    verdicts: [accepted]
    cause: quantize-parameters-unchecked
    reason: With open sizes, scales of a wrong shape are taken if they broadcast.
    source: src/frontends/onnx/frontend/src/op/quantize_linear.cpp
    case:
      inputs:
        x: [1, 2]
        y_scale: [1]
        y_zero_point: {dtype: uint8, values: [0]}
      attrs: {axis: 0, block_size: 1}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: invalid
    breaks: zero_points_match
    verdicts: [accepted]
    cause: quantize-parameters-unchecked
    reason: With open sizes, zero points of a wrong shape are taken if they broadcast.
    source: src/frontends/onnx/frontend/src/op/quantize_linear.cpp
    case:
      inputs:
        x: [1, 2]
        y_scale: [1]
        y_zero_point: {dtype: uint8, values: [0, 0]}
      attrs: {axis: 0, block_size: 16}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: quantize_linear
    check: forward
    verdicts: [wrong_value]
    when: some((abs(abs(x / y_scale) % 1 - 0.5) < 3e-5) & (abs(x / y_scale) % 1 != 0.5) & (abs(x / y_scale) < 256))
    cause: quantize-rounds-after-the-zero-point
    reason: It becomes a FakeQuantize, which measures from the least level. That costs digits, so a value within 3e-5 steps of a tie can go to the farther level.
    source: src/frontends/onnx/frontend/src/op/quantize_linear.cpp, make_fake_quantize
    case:
      inputs:
        x: [0.500002]
        y_scale: 1
        y_zero_point: {dtype: int8, values: 0}
