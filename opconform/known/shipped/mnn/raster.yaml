format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: raster
    check: forward
    route: [expr.raster/NCHW, expr.raster/NHWC, expr.raster/NCHW/4 threads, expr.raster/NCHW/fp16]
    verdicts: [wrong_value, special]
    when: any(r['size'][2] > 1 and r['src_strides'][1] == r['dst_strides'][1] == r['size'][2] and r['src_strides'][2] == 1 and r['dst_strides'][2] != 1 for r in regions)
    unstable: true
    cause: blit-ignores-the-destination-stride
    reason: Rows are copied with one memcpy without a check that the innermost stride of the destination is 1.
    source: source/backend/cpu/CPURaster.cpp, _blit
    case:
      inputs:
        x: [1, 2, 3, 4]
      attrs: {shape: [4], regions: [{dst_offset: 0, dst_strides: [1, 2, 2], size: [2, 1, 2], src_offset: 0, src_strides: [2, 2, 1]}]}

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: raster
    check: gradient
    route: [expr.raster/NCHW, expr.raster/NHWC]
    verdicts: [wrong_value, special]
    when: any(r['size'][2] > 1 and r['src_strides'][1] == r['dst_strides'][1] == r['size'][2] and r['dst_strides'][2] == 1 and r['src_strides'][2] != 1 for r in regions)
    unstable: true
    cause: blit-ignores-the-destination-stride
    reason: Rows are copied with one memcpy without a check that the innermost stride of the destination is 1.
    source: source/backend/cpu/CPURaster.cpp, _blit
    case:
      inputs:
        x: [0, 0, 0, 0]
      attrs: {shape: [4], regions: [{dst_offset: 0, dst_strides: [2, 2, 1], size: [2, 1, 2], src_offset: 0, src_strides: [1, 2, 2]}]}
      dy: [1, 2, 3, 4]

  - backend: mnn
    versions: [3.6.1]
    isa: [x86, arm]
    op: raster
    check: gradient
    route: [expr.raster/NCHW, expr.raster/NHWC]
    verdicts: [wrong_value, special]
    when: any(prod(r['size']) == size(x) and not distinct(strided_offsets(0, r['src_strides'], r['size'])) for r in regions)
    unstable: true
    cause: region-is-full-only-counts
    reason: A region with as many reads as x has elements is taken to cover x, so the rest of dx is not zeroed.
    source: source/core/TensorUtils.cpp, TensorUtils::regionIsFull
    case:
      inputs:
        x: [0, 0, 0]
      attrs: {shape: [3], regions: [{dst_offset: 0, dst_strides: [3, 3, 1], size: [1, 1, 3], src_offset: 0, src_strides: [0, 0, 0]}]}
      dy: [1, 2, 3]
