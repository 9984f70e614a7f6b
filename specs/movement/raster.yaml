op: raster
doc: >-
  Strided copies from the flattened input to the flattened output. A source stride of 0 broadcasts, and
  output that no region covers is 0.
types:
  T: [floating, integer, bool]
inputs:
  x: {dtype: T}
attrs:
  shape: {type: ints}
  regions:
    type: records
    fields: {size: ints, src_offset: int, src_strides: ints, dst_offset: int, dst_strides: ints}
requires:
  three_dims: all(len(r[field]) == 3 for r in regions for field in ["size", "src_strides", "dst_strides"])
  sizes_not_negative: all(size >= 0 for size in [*shape, *[n for r in regions for n in r["size"]]])
  reads_in_bounds: >-
    all(0 <= min(read) and max(read) < size(x)
    for r in regions for read in [strided_offsets(r["src_offset"], r["src_strides"], r["size"])] if read)
  writes_in_bounds: >-
    all(0 <= min(written) and max(written) < prod(shape)
    for r in regions for written in [strided_offsets(r["dst_offset"], r["dst_strides"], r["size"])] if written)
  written_once: distinct(joined(strided_offsets(r["dst_offset"], r["dst_strides"], r["size"]) for r in regions))
outputs:
  y:
    dtype: T
    shape: shape
gradient:
  x: accumulate(dy, raster(positions(x), shape, regions), shape(x))
draw:
  x: tensor(any_shape())
  shape: one_of(any_reshape(shape(x)), any_shape(1), any_shape(1, min_size=2))
  regions: any_regions(x, shape)
examples:
  - given:
      x: [1, 2]
      shape: [2, 3]
      regions:
        - {size: [1, 2, 2], src_offset: 0, src_strides: [0, 1, 0], dst_offset: 1, dst_strides: [0, 3, 1]}
      dy: [[1, 2, 3], [4, 5, 6]]
    expect: {y: [[0, 1, 1], [0, 2, 2]]}
    gradient: {x: [5, 11]}
