format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_all
    check: invalid
    breaks: axes_distinct
    verdicts: [accepted]
    severity: intended
    cause: reduction-takes-repeated-axes
    reason: A repeated axis counts once.
    source: ONNX's documentation of ReduceMin, which neither allows nor forbids a repeated axis
    case:
      inputs:
        x: [false]
      attrs: {axes: [0, 0]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: reduce_all
    check: forward
    verdicts: [rejected]
    when: any(shape(x)[axis] == 0 for axis in axes)
    cause: empty-boolean-reduction-is-refused
    reason: An empty axis is refused. ONNX defines the result as the type's least or greatest value.
    source: the runtime's own message, 'not defined for empty set with bool type'
    case:
      inputs:
        x: {dtype: bool, shape: [0], values: []}
      attrs: {axes: [0]}
