format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_conv
    check: forward
    verdicts: [rejected]
    when: any(rank(each) == 1 and size(each) != shape(w)[1] for each in [w_scale, w_zero_point])
    cause: qlinear-conv-scales-the-wrong-axis
    reason: The filters' scales and zero points are applied along the axis of the input channels. Their number is then refused.
    source: src/frontends/onnx/frontend/src/op/qlinear_conv.cpp
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1]]]]}
        x_scale: 1
        x_zero_point: {dtype: uint8, values: 0}
        w: {dtype: uint8, values: [[[[1]]], [[[1]]]]}
        w_scale: [1, 2]
        w_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_conv
    check: infer
    verdicts: [rejected]
    when: any(rank(each) == 1 and size(each) != shape(w)[1] for each in [w_scale, w_zero_point])
    cause: qlinear-conv-scales-the-wrong-axis
    reason: The filters' scales and zero points are applied along the axis of the input channels. Their number is then refused.
    source: src/frontends/onnx/frontend/src/op/qlinear_conv.cpp
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1]]]]}
        x_scale: 1
        x_zero_point: {dtype: uint8, values: 0}
        w: {dtype: uint8, values: [[[[1]]], [[[1]]]]}
        w_scale: [1, 2]
        w_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_conv
    check: forward
    verdicts: [wrong_value]
    when: size(w_scale) > 1 or size(w_zero_point) > 1
    cause: qlinear-conv-scales-the-wrong-axis
    reason: The filters' scales and zero points are applied along the axis of the input channels.
    source: src/frontends/onnx/frontend/src/op/qlinear_conv.cpp
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1]], [[1]]]]}
        x_scale: 1
        x_zero_point: {dtype: uint8, values: 0}
        w: {dtype: uint8, values: [[[[1]], [[1]]], [[[1]], [[1]]]]}
        w_scale: [1, 4]
        w_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_conv
    check: forward
    verdicts: [rejected]
    when: shape(x)[1] != 1 and (rank(x_scale) == 1 or rank(x_zero_point) == 1)
    cause: qlinear-conv-takes-one-scale-for-one-channel
    reason: An input's scale or zero point of shape (1) is taken to be one for each channel, and is refused.
    source: src/frontends/onnx/frontend/src/op/qlinear_conv.cpp; dequantize_linear.cpp, validate_scale
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1]], [[1]]]]}
        x_scale: [1]
        x_zero_point: {dtype: uint8, values: 0}
        w: {dtype: uint8, values: [[[[1]], [[1]]]]}
        w_scale: 1
        w_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_conv
    check: infer
    verdicts: [rejected]
    when: shape(x)[1] != 1 and (rank(x_scale) == 1 or rank(x_zero_point) == 1)
    cause: qlinear-conv-takes-one-scale-for-one-channel
    reason: An input's scale or zero point of shape (1) is taken to be one for each channel, and is refused.
    source: src/frontends/onnx/frontend/src/op/qlinear_conv.cpp; dequantize_linear.cpp, validate_scale
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1]], [[1]]]]}
        x_scale: [1]
        x_zero_point: {dtype: uint8, values: 0}
        w: {dtype: uint8, values: [[[[1]], [[1]]]]}
        w_scale: 1
        w_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_conv
    check: forward
    verdicts: [wrong_shape]
    when: shape(w)[2:] == [1, 1] and max(strides) > 1 and max(pads) > 0
    cause: strides-move-past-the-padding
    reason: The strides of a padded 1 by 1 convolution are moved to its input, and the result gets a wrong size.
    source: Experiments
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1], [1], [1], [1]]]]}
        x_scale: 1
        x_zero_point: {dtype: uint8, values: 0}
        w: {dtype: uint8, values: [[[[1]]]]}
        w_scale: 1
        w_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}
      attrs: {strides: [2, 2], pads: [1, 1, 0, 1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_conv
    check: invalid
    breaks: groups_positive
    verdicts: [accepted]
    cause: groups-unchecked
    reason: A number of groups under 1 acts as 1.
    source: Experiments
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1]]]]}
        x_scale: 1
        x_zero_point: {dtype: uint8, values: 0}
        w: {dtype: uint8, values: [[[[1]]]]}
        w_scale: 1
        w_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}
      attrs: {groups: 0}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: qlinear_conv
    check: forward
    route: [QLinearConv/static]
    parts: [conversion]
    verdicts: [rejected]
    when: dtype(w) == 'uint8' and largest_magnitude(w_zero_point) == 0
    cause: no-convolution-for-uint8-weights
    reason: With constant uint8 weights whose zero point is 0, it can choose an integer convolution that it does not have.
    source: The runtime's own message, 'No suitable implementations'
    case:
      inputs:
        x: {dtype: uint8, values: [[[[1, 2], [3, 4]], [[1, 2], [3, 4]]]]}
        x_scale: 0.02
        x_zero_point: {dtype: uint8, values: 135}
        w: {dtype: uint8, values: [[[[200, 1], [2, 3]], [[200, 1], [2, 3]]], [[[200, 1], [2, 3]], [[200, 1], [2, 3]]], [[[200, 1], [2, 3]], [[200, 1], [2, 3]]]]}
        w_scale: 0.5
        w_zero_point: {dtype: uint8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: uint8, values: 0}
        bias: {dtype: int32, values: [1, 2, 3]}
