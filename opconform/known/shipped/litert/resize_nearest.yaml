format: 1
faults:
  - backend: litert
    versions: [2.4.1]
    isa: [x86]
    op: resize_nearest
    check: forward
    route: [RESIZE_NEAREST_NEIGHBOR/builtin, RESIZE_NEAREST_NEIGHBOR/builtin/3 threads]
    verdicts: [wrong_value]
    when: dtype(x) in ['int8', 'uint8', 'bool'] and coordinate_transformation_mode == 'asymmetric' and any(any(min(i * (n * 65536 // m + 1) // 65536, n - 1) != i * n // m for i in range(m)) for n, m in zip(shape(x)[2:], shape(y)[2:]))
    cause: nearest-scale-has-16-fractional-bits
    reason: For 8-bit tensors the scale is rounded up to 16 fractional bits. From about 270 pixels on, the error can add up to a read of the next pixel.
    source: tflite/kernels/internal/optimized/optimized_ops.h, ResizeNearestNeighbor
    case:
      dtype: uint8
      inputs:
        x: [[[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]]]]
      attrs: {sizes: [1, 274], coordinate_transformation_mode: asymmetric, nearest_mode: floor}
