format: 2
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [arm]
    op: qlinear_add
    check: forward
    route: [model.BinaryOp/NCHW, model.BinaryOp/NCHW/4 threads]
    verdicts: [wrong_value]
    when: size(y) % 4 != 0
    unstable: true
    cause: neon-int8-binary-drops-its-tail
    reason: NEON's kernel gets the number of elements over 4, rounded down, so the last one to three are never written.
    source: source/backend/cpu/CPUBinaryInt8.cpp, onExecute
    case:
      inputs:
        a: {dtype: int8, values: [3, 3, 3, 3, 3]}
        a_scale: 1
        a_zero_point: {dtype: int8, values: 0}
        b: {dtype: int8, values: [5, 5, 5, 5, 5]}
        b_scale: 1
        b_zero_point: {dtype: int8, values: 0}
        y_scale: 1
        y_zero_point: {dtype: int8, values: 0}
