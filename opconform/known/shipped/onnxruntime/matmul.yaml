format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: matmul
    check: forward
    verdicts: [rejected]
    when: dtype(a) in ['uint32', 'uint64'] and shape(a)[-1] == 0 and size(y) > 0
    cause: unsigned-matmul-clears-a-signed-result
    reason: With an inner size of 0, it asks for the unsigned result as a signed one, and fails.
    source: the runtime's own message, 'Tensor type mismatch'
    case:
      inputs:
        a: {dtype: uint32, shape: [1, 0], values: []}
        b: {dtype: uint32, shape: [0, 1], values: []}
