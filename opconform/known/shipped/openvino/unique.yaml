format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: unique
    check: forward
    parts: [indices, counts]
    verdicts: [wrong_value]
    when: given(axis) and dtype(x) in ['int8', 'uint8', 'bool'] and (not sorted or size(x) // shape(x)[axis] % 2 == 0)
    unstable: true
    cause: unique-copies-too-few-bytes
    reason: The indices and counts are copied as if they were as narrow as the input, so most of their bytes are not written.
    source: src/plugins/intel_cpu/src/nodes/unique.cpp, slicedTensorExec (uniqueLenIB)
    case:
      inputs:
        x: {dtype: int8, values: [[1], [2], [3], [4]]}
      attrs: {axis: 0, sorted: false}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: unique
    check: forward
    verdicts: [wrong_shape, wrong_value]
    when: given(axis) and prod(shape(x)[:axis]) > 1 and shape(x)[axis] > 2 and any_repeated(x)
    unstable: true
    cause: unique-loses-its-place
    reason: After a slice has partly matched another, its pointer is not set back, so its later comparisons read the wrong elements.
    source: src/plugins/intel_cpu/src/nodes/unique.cpp, slicedTensorExec (first1)
    case:
      inputs:
        x: [[0, 0, 0], [1, 2, 2], [3, 4, 4]]
      attrs: {axis: 1}
