format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: top_k
    check: forward
    route: [model.TopKV2/NCHW, model.TopKV2/NHWC, model.TopKV2/NCHW/4 threads, converter]
    parts: [indices]
    verdicts: [wrong_value, special]
    when: k >= 2 and any_repeated(x) and (any_nan(x) or shape(x)[axis] >= 3 and not distinct_along(x, axis, 0))
    cause: top-k-has-no-tie-break
    reason: std::partial_sort is used with no tie-break, so equal elements do not come in the order of their indices.
    source: source/backend/cpu/CPUTopKV2.cpp, findTopK. ONNX's TopK and TensorFlow's, which this op stands for, put the lower index first
    case:
      inputs:
        x: [1, 0, 0]
      attrs: {k: 2, axis: -1, largest: false}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: top_k
    check: gradient
    route: [model.TopKV2/NCHW, model.TopKV2/NHWC]
    verdicts: [wrong_value, special]
    when: axis % rank(x) != rank(x) - 1 and size(x) >= 2
    cause: top-k-gradient-ignores-the-axis
    reason: The gradient is always scattered along the last axis.
    source: tools/train/source/grad/TopKV2Grad.cpp, TopKV2Grad::onGrad
    case:
      inputs:
        x: [[0, 0]]
      attrs: {k: 1, axis: 0, largest: true}
      dy: [[0, 1]]

  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: top_k
    check: forward
    route: [model.TopKV2/NCHW, model.TopKV2/NHWC, model.TopKV2/NCHW/4 threads, converter]
    verdicts: [wrong_value, special]
    when: k == 1 and largest and shape(x)[axis] >= 4 and some(row_sum(x == row_max(x, axis), axis) > 1)
    parts: [indices]
    cause: neon-top-1-breaks-ties-by-lane
    reason: Of equal maxima in several lanes, the kernel picks one by its lane, and not by its index.
    source: source/backend/cpu/arm/arm64/MNNVectorTop1Float.S, and its twin for int32. ONNX's TopK and TensorFlow's put the lower index first
    case:
      inputs:
        x: [0, 1, 0, 0, 1, 0, 0, 0]
      attrs: {k: 1}
