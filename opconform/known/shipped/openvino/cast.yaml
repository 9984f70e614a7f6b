format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: cast
    check: forward
    verdicts: [wrong_value]
    when: dtype(x) == 'int32' and dtype == 'bool' and lowest(x) == -2 ** 31
    cause: cast-to-bool-misses-the-least-int32
    reason: The least int32 becomes false.
    source: Experiments; ONNX's documentation of Cast, by which only zero becomes false
    case:
      inputs:
        x: {dtype: int32, values: [-2147483648]}
      attrs: {dtype: bool}
