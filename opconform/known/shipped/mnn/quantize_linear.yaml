format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: forward
    route: [model.FloatToInt8/NCHW, model.FloatToInt8/NC4HW4, model.FloatToInt8/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: highest(y_zero_point) != lowest(y_zero_point)
    cause: float-to-int8-reads-one-zero-point
    reason: Every channel gets the first channel's zero point, though the converter stores one for each.
    source: source/backend/cpu/CPUFloatToInt8.cpp, the constructor
    case:
      inputs:
        x: [[0, 0]]
        y_scale: [1, 1]
        y_zero_point: {dtype: int8, values: [0, 1]}
      attrs: {axis: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: forward
    route: [model.FloatToInt8/NCHW, model.FloatToInt8/NC4HW4, model.FloatToInt8/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: size(y_scale) > 8 and shape(x)[0] > 1
    cause: int8-conversion-takes-batch-first
    reason: The packed tensor is read as if its batch came before its blocks of channels, so channels get other channels' scales.
    source: source/backend/cpu/CPUFloatToInt8.cpp, onExecute
    case:
      inputs:
        x: [[2, 2, 2, 2, 2, 2, 2, 2, 2], [2, 2, 2, 2, 2, 2, 2, 2, 2]]
        y_scale: [1, 1, 1, 1, 1, 1, 1, 1, 2]
        y_zero_point: {dtype: int8, values: [0, 0, 0, 0, 0, 0, 0, 0, 0]}
      attrs: {axis: 1}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: quantize_linear
    check: forward
    route: [model.FloatToInt8/NCHW, model.FloatToInt8/NCHW/4 threads]
    verdicts: [wrong_value, special, corrupted, crash, timeout]
    when: rank(x) == 1 and size(x) > 2
    unstable: true
    cause: int8-conversion-overruns-a-vector
    reason: Each element of a vector is taken for an image with a whole block of channels, so the kernel runs past its buffers.
    source: source/backend/cpu/CPUFloatToInt8.cpp, onExecute
    case:
      inputs:
        x: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
        y_scale: 1
        y_zero_point: {dtype: int8, values: 0}

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: quantize_linear
    check: forward
    route: [model.FloatToInt8/NCHW, model.FloatToInt8/NC4HW4, model.FloatToInt8/NCHW/4 threads]
    verdicts: [wrong_value, special]
    when: 4 < size(y_scale) <= 8 and shape(x)[0] > 1
    cause: int8-conversion-takes-batch-first
    reason: The packed tensor is read as if its batch came before its blocks of channels, so channels get other channels' scales. On ARM a block has 4 channels.
    source: source/backend/cpu/CPUFloatToInt8.cpp, onExecute
    case:
      inputs:
        x: [[2, 2, 2, 2, 2], [2, 2, 2, 2, 2]]
        y_scale: [1, 1, 1, 1, 2]
        y_zero_point: {dtype: int8, values: [0, 0, 0, 0, 0]}
      attrs: {axis: 1}
