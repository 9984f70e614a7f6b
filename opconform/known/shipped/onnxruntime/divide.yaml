format: 2
faults:
  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: divide
    check: forward
    verdicts: [crash]
    when: dtype(a) in ['int32', 'int64'] and some((a == -2 ** (bit_width(dtype(a)) - 1)) & (b == -1))
    cause: integer-division-overflows
    reason: The least integer divided by -1 kills the process. A divisor of 0 is refused, but this overflow is not.
    source: Experiments
    case:
      inputs:
        a: {dtype: int32, values: [-2147483648]}
        b: {dtype: int32, values: [-1]}

  - backend: onnxruntime
    versions: [1.32.0]
    isa: [x86]
    op: divide
    check: forward
    verdicts: [rejected]
    when: not is_floating(a) and size(y) == 0 and any_zero(b)
    cause: division-checks-unused-divisors
    reason: A divisor of 0 is refused even where the result is empty, and nothing is divided.
    source: the runtime's own message, 'Integer division by zero'
    case:
      inputs:
        a: {dtype: int32, shape: [0], values: []}
        b: {dtype: int32, values: [0]}
