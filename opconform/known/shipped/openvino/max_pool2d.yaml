format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    verdicts: [rejected]
    when: 0 in shape(x)[:2]
    severity: intended
    cause: pools-refuse-an-empty-batch
    reason: An input with no samples or no channels is refused.
    source: The runtime's own message, 'Batch size is zero'
    case:
      inputs:
        x: {shape: [0, 1, 1, 1], values: []}
      attrs: {kernel_shape: [1, 1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: max_pool2d
    check: infer
    verdicts: [rejected]
    when: 0 in shape(x)[:2]
    severity: intended
    cause: pools-refuse-an-empty-batch
    reason: An input with no samples or no channels is refused.
    source: The runtime's own message, 'Batch size is zero'
    case:
      inputs:
        x: {shape: [0, 1, 1, 1], values: []}
      attrs: {kernel_shape: [1, 1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    verdicts: [rejected]
    when: any(span > size for span, size in zip(window_spans(kernel_shape, dilations), padded_sizes(shape(x)[2:], pads)))
    severity: intended
    cause: pools-refuse-a-wide-window
    reason: A window that is wider than the padded image is refused, even where ceil_mode gives it an output.
    source: The runtime's own message, 'larger than the data shape after padding'
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [2, 1], strides: [2, 1], ceil_mode: true}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: max_pool2d
    check: infer
    verdicts: [rejected]
    when: any(span > size for span, size in zip(window_spans(kernel_shape, dilations), padded_sizes(shape(x)[2:], pads)))
    severity: intended
    cause: pools-refuse-a-wide-window
    reason: A window that is wider than the padded image is refused, even where ceil_mode gives it an output.
    source: The runtime's own message, 'larger than the data shape after padding'
    case:
      inputs:
        x: [[[[1]]]]
      attrs: {kernel_shape: [2, 1], strides: [2, 1], ceil_mode: true}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    route: [MaxPool]
    parts: [conversion]
    verdicts: [rejected]
    when: any(dilation > 1 and span > 64 for dilation, span in zip(dilations, window_spans(kernel_shape, dilations)))
    cause: pools-try-a-shape-without-dilation
    reason: With open sizes it compiles for a stand-in shape, which a long dilated window does not fit.
    source: Experiments; the sizes in the runtime's own message
    case:
      inputs:
        x: [[[[1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1], [1]]]]
      attrs: {kernel_shape: [2, 1], dilations: [66, 1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    verdicts: [wrong_shape]
    when: ceil_mode and any(-((span - size) // stride) + 1 != count for size, span, stride, count in zip(padded_sizes(shape(x)[2:], pads), window_spans(kernel_shape, dilations), strides, shape(y)[2:]))
    cause: ceil-mode-keeps-a-window-in-the-padding
    reason: With ceil_mode, a last window that starts beyond the image is kept.
    source: Experiments; ONNX's documentation of MaxPool, by which such a window is dropped
    case:
      inputs:
        x: [[[[1], [2]]]]
      attrs: {kernel_shape: [1, 1], strides: [2, 1], ceil_mode: true}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: max_pool2d
    check: infer
    verdicts: [wrong_shape]
    when: ceil_mode and any(-((span - size) // stride) + 1 != count for size, span, stride, count in zip(padded_sizes(shape(x)[2:], pads), window_spans(kernel_shape, dilations), strides, shape(y)[2:]))
    cause: ceil-mode-keeps-a-window-in-the-padding
    reason: With ceil_mode, a last window that starts beyond the image is kept.
    source: Experiments; ONNX's documentation of MaxPool, by which such a window is dropped
    case:
      inputs:
        x: [[[[1], [2]]]]
      attrs: {kernel_shape: [1, 1], strides: [2, 1], ceil_mode: true}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    verdicts: [special]
    when: any_nan(x)
    severity: intended
    cause: max-pool-passes-over-nan
    reason: NaN is passed over.
    source: Experiments; ONNX's documentation of MaxPool, which does not say what NaN gives
    case:
      inputs:
        x: [[[[0], [.nan], [1]]]]
      attrs: {kernel_shape: [3, 1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: max_pool2d
    check: forward
    verdicts: [special]
    when: some(window_max(x, kernel_shape, strides, pads, dilations) == -inf) or ceil_mode and some(x == -inf)
    cause: extremes-start-from-a-finite-number
    reason: It starts from the last finite number, which is then the result for a window of -inf.
    source: Experiments
    case:
      inputs:
        x: [[[[-.inf], [-.inf]]]]
      attrs: {kernel_shape: [2, 1]}
