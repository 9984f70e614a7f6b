format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: lp_pool2d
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
    op: lp_pool2d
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
    op: lp_pool2d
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
    op: lp_pool2d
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
    op: lp_pool2d
    check: forward
    route: [LpPool]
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
    op: lp_pool2d
    check: forward
    verdicts: [wrong_value, special]
    when: ceil_mode and any((size - span) % stride != 0 for size, span, stride in zip(padded_sizes(shape(x)[2:], pads), window_spans(kernel_shape, dilations), strides))
    cause: lp-pool-scales-a-short-window
    reason: A last window that ceil_mode cuts short is scaled up, as if its mean held for the whole kernel.
    source: Experiments; the runtime's messages show that it is built on AvgPool
    case:
      inputs:
        x: [[[[1], [1], [1]]]]
      attrs: {kernel_shape: [2, 1], strides: [2, 1], p: 1, ceil_mode: true}
