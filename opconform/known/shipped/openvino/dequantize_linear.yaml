format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: dequantize_linear
    check: forward
    verdicts: [rejected]
    when: block_size > 0 and shape(x)[axis] % block_size != 0
    severity: intended
    cause: blocks-must-divide-the-axis
    reason: A last block that is shorter than the others is refused.
    source: The runtime's own message, 'cannot be divided by block_size'
    case:
      inputs:
        x: {dtype: uint8, values: [1, 2, 3]}
        x_scale: [1, 1]
        x_zero_point: {dtype: uint8, values: [0, 0]}
      attrs: {axis: 0, block_size: 2}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: dequantize_linear
    check: infer
    verdicts: [rejected]
    when: block_size > 0 and shape(x)[axis] % block_size != 0
    severity: intended
    cause: blocks-must-divide-the-axis
    reason: A last block that is shorter than the others is refused.
    source: The runtime's own message, 'cannot be divided by block_size'
    case:
      inputs:
        x: {dtype: uint8, values: [1, 2, 3]}
        x_scale: [1, 1]
        x_zero_point: {dtype: uint8, values: [0, 0]}
      attrs: {axis: 0, block_size: 2}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: dequantize_linear
    check: invalid
    breaks: zero_points_match
    verdicts: [accepted]
    cause: zero-points-only-need-to-broadcast
    reason: One scale is taken with a zero point for each slice.
    source: src/frontends/onnx/frontend/src/op/dequantize_linear.cpp
    case:
      inputs:
        x: {dtype: uint8, values: [[1, 2]]}
        x_scale: 1
        x_zero_point: {dtype: uint8, values: [0, 0]}
