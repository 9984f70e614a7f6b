format: 1
faults:
  - backend: mnn
    versions: [3.6.1]
    op: resize_nearest
    check: gradient
    route: [model.Interp/NC4HW4]
    verdicts: [wrong_value, special]
    when: sizes != shape(x)[2:] and (nearest_mode == 'floor') == (coordinate_transformation_mode == 'half_pixel')
    reason: "The gradient ignores the offset of the coordinate mode: floor gets none, and rounding always half a pixel."
    case:
      inputs:
        x: [[[[0, 0, 0, 0]]]]
      attrs: {sizes: [1, 1], coordinate_transformation_mode: half_pixel, nearest_mode: floor}
      dy: [[[[1]]]]

  - backend: mnn
    versions: [3.6.1]
    op: resize_nearest
    check: gradient
    route: [model.Interp/NC4HW4]
    verdicts: [wrong_value, special]
    when: sizes != shape(x)[2:] and nearest_mode == 'round_prefer_floor' and coordinate_transformation_mode == 'half_pixel'
    reason: The gradient rounds a coordinate halfway between two pixels up, where the forward op rounds it down.
    case:
      inputs:
        x: [[[[0], [0]]]]
      attrs: {sizes: [1, 1], coordinate_transformation_mode: half_pixel, nearest_mode: round_prefer_floor}
      dy: [[[[1]]]]

  - backend: mnn
    versions: [3.6.1]
    op: resize_nearest
    check: forward
    route: [model.Interp/NC4HW4, model.Interp/NC4HW4/4 threads]
    verdicts: [wrong_value, special]
    when: nearest_mode == 'round_prefer_floor' and max(sizes) >= 500
    reason: It rounds with floor(coordinate + 0.499), so a coordinate up to 0.001 past halfway takes the farther pixel.
    case:
      inputs:
        x: [[[[0, 1, 0]]]]
      attrs: {sizes: [1, 517], coordinate_transformation_mode: half_pixel}
