format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: dequantize_linear
    check: forward
    route: [model.Int8ToFloat/NCHW, model.Int8ToFloat/NC4HW4, model.Int8ToFloat/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: size(x_scale) > 8 and shape(x)[0] > 1
    cause: int8-conversion-takes-batch-first
    reason: The packed tensor is read as if its batch came before its blocks of channels, so channels get other channels' scales.
    source: source/backend/cpu/CPUInt8ToFloat.cpp, onExecute
    case:
      inputs:
        x: {dtype: int8, values: [[2, 2, 2, 2, 2, 2, 2, 2, 2], [2, 2, 2, 2, 2, 2, 2, 2, 2]]}
        x_scale: [1, 1, 1, 1, 1, 1, 1, 1, 2]
        x_zero_point: {dtype: int8, values: [0, 0, 0, 0, 0, 0, 0, 0, 0]}
      attrs: {axis: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: dequantize_linear
    check: forward
    route: [model.Int8ToFloat/NCHW, model.Int8ToFloat/NCHW/4 threads]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: rank(x) == 1 and size(x) > 2
    unstable: true
    cause: int8-conversion-overruns-a-vector
    reason: Each element of a vector is taken for an image with a whole block of channels, so the kernel runs past its buffers.
    source: source/backend/cpu/CPUInt8ToFloat.cpp, onExecute
    case:
      inputs:
        x: {dtype: int8, values: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
        x_scale: 1
        x_zero_point: {dtype: int8, values: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: dequantize_linear
    check: forward
    route: [converter]
    verdicts: [wrong_value, wrong_shape, rejected]
    when: dtype(x) == 'int32' and size(x_scale) > 1 and rank(x_scale) == 1 and axis % rank(x) != rank(x) - 1
    cause: converter-dequantises-int32-along-the-last-axis
    reason: An int32 input is multiplied by its scales as they broadcast, along the last axis, whatever axis says.
    source: tools/converter/source/optimizer/onnxextra/OnnxDeQuantizeLinear.cpp, OnnxDequantizeLinearTransform
    case:
      inputs:
        x: {dtype: int32, values: [[1, 1], [1, 1]]}
        x_scale: [1, 2]
        x_zero_point: {dtype: int32, values: [0, 0]}
      attrs: {axis: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: dequantize_linear
    check: forward
    route: [model.Int8ToFloat/NCHW, model.Int8ToFloat/NC4HW4, model.Int8ToFloat/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: 4 < size(x_scale) <= 8 and shape(x)[0] > 1
    cause: int8-conversion-takes-batch-first
    reason: The packed tensor is read as if its batch came before its blocks of channels, so channels get other channels' scales. On ARM a block has 4 channels.
    source: source/backend/cpu/CPUInt8ToFloat.cpp, onExecute
    case:
      inputs:
        x: {dtype: int8, values: [[2, 2, 2, 2, 2], [2, 2, 2, 2, 2]]}
        x_scale: [1, 1, 1, 1, 2]
        x_zero_point: {dtype: int8, values: [0, 0, 0, 0, 0]}
      attrs: {axis: 1}
