format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gather_elements
    check: forward
    verdicts: [rejected]
    when: with_item(shape(indices), axis, 0) != with_item(shape(x), axis, 0)
    cause: gather-elements-needs-equal-sizes
    reason: Indices that are shorter than the input along another axis are refused.
    source: The runtime's own message, 'are not consistent'
    case:
      inputs:
        x: [[1], [2]]
        indices: {dtype: int64, values: [[0]]}
      attrs: {axis: 1}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: gather_elements
    check: infer
    verdicts: [rejected]
    when: with_item(shape(indices), axis, 0) != with_item(shape(x), axis, 0)
    cause: gather-elements-needs-equal-sizes
    reason: Indices that are shorter than the input along another axis are refused.
    source: The runtime's own message, 'are not consistent'
    case:
      inputs:
        x: [[1], [2]]
        indices: {dtype: int64, values: [[0]]}
      attrs: {axis: 1}
