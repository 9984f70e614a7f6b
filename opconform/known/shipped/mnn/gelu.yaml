format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: gelu
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: some((abs(x) > 0.25) & (abs(x) < 6))
    error: 5.0e-4
    cause: converter-gelu-is-always-tanh
    reason: The converter ignores Gelu's approximate attribute, and always takes the tanh form.
    source: tools/converter/source/onnx/UnaryOnnx.cpp, UnaryOnnx::run
    case:
      inputs:
        x: [-1]
