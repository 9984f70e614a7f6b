format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: round
    check: forward
    route: [converter]
    verdicts: [wrong_value]
    when: some(abs(x) % 2 == 0.5)
    cause: converter-rounds-halves-away
    reason: Round becomes MNN's ROUND, which takes a half away from zero and not to the even neighbour.
    source: tools/converter/source/onnx/UnaryOnnx.cpp, UnaryOnnx::run
    case:
      inputs:
        x: [2.5]
