format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: arange
    check: forward
    route: ["CreateKernel(RaggedRange)"]
    verdicts: [wrong_shape]
    when: >-
      dtype(start) == 'int32' and size(y) > 0 and some((rounded(rounded(stop - start, 'float32') /
      rounded(step, 'float32'), 'float32') > size(y)) | (rounded(rounded(stop - start, 'float32') /
      rounded(step, 'float32'), 'float32') <= size(y) - 1))
    cause: range-counts-in-float32
    reason: The length of an int32 range is worked out in float32, which is off by one for a span past 2^24.
    source: infer/range_infer.c, RangeInferShape; infer/ragged_range_infer.c, GetOutputValueElementNum
    case:
      inputs:
        start: {dtype: int32, values: -1}
        stop: {dtype: int32, values: 1000000000}
        step: {dtype: int32, values: 1000000000}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: arange
    check: forward
    route: ["CreateKernel(RaggedRange)"]
    verdicts: [wrong_shape]
    when: dtype(start) == 'int32' and not -2**31 <= values(stop)[0] - values(start)[0] < 2**31
    cause: range-span-overflows
    reason: stop - start is taken in int32, and wraps.
    source: infer/range_infer.c, RangeInferShape; infer/ragged_range_infer.c, GetOutputValueElementNum
    case:
      inputs:
        start: {dtype: int32, values: -2000000000}
        stop: {dtype: int32, values: 2000000000}
        step: {dtype: int32, values: 2000000000}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: arange
    check: infer
    route: [RangeInferShape, RaggedRangeInferShape]
    verdicts: [wrong_shape]
    when: >-
      dtype(start) == 'int32' and size(y) > 0 and some((rounded(rounded(stop - start, 'float32') /
      rounded(step, 'float32'), 'float32') > size(y)) | (rounded(rounded(stop - start, 'float32') /
      rounded(step, 'float32'), 'float32') <= size(y) - 1))
    cause: range-counts-in-float32
    reason: The length of an int32 range is worked out in float32, which is off by one for a span past 2^24.
    source: infer/range_infer.c, RangeInferShape; infer/ragged_range_infer.c, GetOutputValueElementNum
    case:
      inputs:
        start: {dtype: int32, values: -1}
        stop: {dtype: int32, values: 1000000000}
        step: {dtype: int32, values: 1000000000}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: arange
    check: infer
    route: [RangeInferShape, RaggedRangeInferShape]
    verdicts: [wrong_shape]
    when: dtype(start) == 'int32' and not -2**31 <= values(stop)[0] - values(start)[0] < 2**31
    cause: range-span-overflows
    reason: stop - start is taken in int32, and wraps.
    source: infer/range_infer.c, RangeInferShape; infer/ragged_range_infer.c, GetOutputValueElementNum
    case:
      inputs:
        start: {dtype: int32, values: -2000000000}
        stop: {dtype: int32, values: 2000000000}
        step: {dtype: int32, values: 2000000000}
