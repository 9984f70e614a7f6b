format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: crop_and_resize
    check: invalid
    route: ["infer: CropAndResizeInferShape"]
    breaks: four_coordinates
    verdicts: [accepted]
    cause: crop-and-resize-boxes-unchecked
    reason: Shape inference reads only the number of boxes.
    source: infer/crop_and_resize_infer.c, CropAndResizeInferShape
    case:
      inputs:
        x: [[[[0]]]]
        boxes: [[0]]
        box_indices: [0]
      attrs: {crop_size: [1, 1]}

  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: crop_and_resize
    check: invalid
    route: ["infer: CropAndResizeInferShape"]
    breaks: one_index_per_box
    verdicts: [accepted]
    cause: crop-and-resize-boxes-unchecked
    reason: Shape inference never looks at the boxes' indices.
    source: infer/crop_and_resize_infer.c, CropAndResizeInferShape
    case:
      inputs:
        x: [[[[0]]]]
        boxes: [[0, 0, 0, 0]]
        box_indices: [0, 0]
      attrs: {crop_size: [1, 1]}
