format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: argmax
    check: forward
    route: [expr.argmax/NHWC, expr.argmax/NCHW, expr.argmax/NCHW/4 threads, converter]
    verdicts: [wrong_value]
    when: not is_floating(x) and shape(x)[axis] >= 2 and (some(row_max(x, axis) < 0) or highest(x) > 2e9)
    cause: argmax-reads-integers-as-floats
    reason: The kernel reads integers as floats, so negative and very large ones are misordered.
    source: source/backend/cpu/CPUArgMax.cpp, CPUArgMax::onExecute
    case:
      inputs:
        x: {dtype: int32, values: [-2, -1]}
      attrs: {axis: 0, keepdims: false}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: argmax
    check: forward
    route: [converter]
    verdicts: [wrong_value, special]
    when: select_last_index and some(row_sum(x == row_max(x, axis), axis) > 1)
    cause: converter-ignores-select-last-index
    reason: The converter reads select_last_index, and does not use it.
    source: tools/converter/source/onnx/ArgMaxOnnx.cpp, _run
    case:
      inputs:
        x: [0, 0]
      attrs: {axis: 0, select_last_index: true}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: argmax
    check: invalid
    route: [expr.argmax/NCHW]
    breaks: axis_in_range
    verdicts: [crash, corrupted, timeout, accepted]
    unstable: true
    cause: argmax-axis-unchecked
    reason: The axis is used without a check that it is in range.
    source: source/shape/ShapeArgMax.cpp, ArgMaxComputer
    case:
      inputs:
        x: 0
      attrs: {axis: 0, keepdims: false}
