format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86]
    op: qlinear_conv
    check: forward
    route: [model.Convolution/NCHW, model.Convolution/NCHW/4 threads]
    verdicts: [wrong_value]
    when: groups > 1 and some(w_zero_point != 0)
    error: 2
    share: 1
    cause: int8-depthwise-ignores-weight-zero-points
    reason: The depthwise kernel multiplies by the weights' levels without their zero point, though the offset that it adds allows for one.
    source: source/backend/cpu/CPUDepthwiseConvInt8.cpp, fastDepthwiseInt8, and CPUConvolution.cpp, makeResourceInt8
    case:
      inputs:
        x: {dtype: int8, values: [[[[1]], [[1]]]]}
        x_scale: 1
        x_zero_point: {dtype: int8, values: 0}
        w: {dtype: int8, values: [[[[2]]], [[[2]]]]}
        w_scale: 1
        w_zero_point: {dtype: int8, values: 1}
        y_scale: 1
        y_zero_point: {dtype: int8, values: 0}
      attrs: {groups: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: qlinear_conv
    check: forward
    route: [model.Convolution/NCHW, model.Convolution/NCHW/4 threads]
    verdicts: [wrong_value]
    when: groups > 1 and lowest(w_scale) < 1e-6
    severity: intended
    cause: int8-depthwise-raises-small-scales
    reason: A depthwise filter's scale under 1e-6 is taken as 1e-6.
    source: source/backend/cpu/CPUConvolution.cpp, MutableResourceInt8::updateInputOutputScale
    case:
      inputs:
        x: {dtype: int8, values: [[[[1]], [[1]]]]}
        x_scale: 1
        x_zero_point: {dtype: int8, values: 0}
        w: {dtype: int8, values: [[[[2]]], [[[2]]]]}
        w_scale: 1.0e-8
        w_zero_point: {dtype: int8, values: 0}
        y_scale: 1.0e-8
        y_zero_point: {dtype: int8, values: 0}
      attrs: {groups: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: qlinear_conv
    check: forward
    route: [model.Convolution/NCHW, model.Convolution/NCHW/4 threads]
    verdicts: [wrong_value]
    when: groups > 1 and some(x_scale * w_scale > y_scale) and (some(y_zero_point != 0) or given(bias))
    cause: int8-depthwise-truncates-its-offsets
    reason: The bias and the output's zero point are each truncated to whole steps of the sum, and one such step can be several levels.
    source: source/backend/cpu/CPUConvolution.cpp, MutableResourceInt8::updateInputOutputScale
    case:
      inputs:
        x: {dtype: int8, values: [[[[1]], [[1]]]]}
        x_scale: 8
        x_zero_point: {dtype: int8, values: 0}
        w: {dtype: int8, values: [[[[2]]], [[[2]]]]}
        w_scale: 1
        w_zero_point: {dtype: int8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: int8, values: 5}
      attrs: {groups: 2}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: qlinear_conv
    check: forward
    route: [model.Convolution/NCHW, model.Convolution/NCHW/4 threads]
    verdicts: [wrong_value]
    when: groups > 1 and some(w_zero_point != 0)
    cause: int8-depthwise-ignores-weight-zero-points
    reason: The depthwise kernel multiplies by the weights' levels without their zero point, though the offset that it adds allows for one.
    source: source/backend/cpu/CPUDepthwiseConvInt8.cpp, fastDepthwiseInt8, and CPUConvolution.cpp, makeResourceInt8
    case:
      inputs:
        x: {dtype: int8, values: [[[[5]], [[5]]]]}
        x_scale: 1
        x_zero_point: {dtype: int8, values: 0}
        w: {dtype: int8, values: [[[[2]]], [[[2]]]]}
        w_scale: 1
        w_zero_point: {dtype: int8, values: 1}
        y_scale: 1
        y_zero_point: {dtype: int8, values: 0}
      attrs: {groups: 2}
