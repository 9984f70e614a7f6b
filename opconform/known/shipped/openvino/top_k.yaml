format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: top_k
    check: forward
    parts: [indices]
    verdicts: [wrong_value]
    when: k > 1 and axis % rank(x) == rank(x) - 1 and any_repeated(x)
    cause: top-k-is-not-stable
    reason: Tied elements do not come in the order of their indices, since the frontend does not ask for a stable sort.
    source: src/frontends/onnx/frontend/src/op/topk.cpp
    case:
      inputs:
        x: [1, 1, 0]
      attrs: {k: 3, largest: false}
