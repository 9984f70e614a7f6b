op: non_max_suppression
doc: >-
  ONNX's op: nms for each image and class. Boxes are (batch, count, 4), and scores (batch, classes, count).
  Each row of the result is an image, a class and a box, in that order and then by falling score. With
  `center_point_box`, a box is its centre and then its sides.
types:
  T: [floating]
inputs:
  boxes: {dtype: T}
  scores: {dtype: T}
attrs:
  max_output_boxes_per_class: {type: int}
  iou_threshold: {type: float, default: 0}
  score_threshold: {type: float, optional: true}
  center_point_box: {type: bool, default: false, optional: true}
requires:
  three_dims: rank(boxes) == 3 and rank(scores) == 3
  four_coordinates: shape(boxes)[2] == 4
  same_batch: shape(scores)[0] == shape(boxes)[0]
  one_score_per_box: shape(scores)[2] == shape(boxes)[1]
assumes:
  count_not_negative: max_output_boxes_per_class >= 0
  threshold_is_a_share: 0 <= iou_threshold <= 1
outputs:
  selected_indices:
    dtype: int64
    shape: "[up_to(prod(shape(scores)[:2]) * min(shape(scores)[2], max_output_boxes_per_class)), 3]"
draw:
  count: min(any_length(0), 1100)
  # With four of each, the boxes and the scores have one shape.
  classes: 4 if count == 4 else min(any_length(), 1100 if count <= 3 else any_int(1, 3))
  batch: min(any_length(), 1100 if count * classes <= 9 else any_int(1, 2))
  iou_threshold: one_of(0.5, 0.5, 0.25, 0.45, 0.7, any_float(0.1, 0.8))
  center_point_box: one_of(true, true, false)
  boxes: any_detections([batch, count], iou_threshold, center_point_box)
  scores: any_scores([batch, classes, count])
  max_output_boxes_per_class: one_of(count, count, count, count + 5, 10000, 10000, count // 4 + 1, count // 4 + 1, 0, 1, 2, 3)
  score_threshold: one_of(0.25, 0, any_float(-0.5, 0.9))
examples:
  - given:
      boxes: [[[0, 0, 2, 2], [0, 0, 2, 3], [5, 5, 6, 6]]]
      scores: [[[0.5, 0.75, 0.25], [0.75, 0.5, 1]]]
      max_output_boxes_per_class: 3
      iou_threshold: 0.5
    expect: {selected_indices: [[0, 0, 1], [0, 0, 2], [0, 1, 2], [0, 1, 0]]}
  - given:
      boxes: [[[1, 1, 2, 2], [2, 1, 2, 2], [3, 1, 2, 2]]]
      scores: [[[0.75, 0.5, 0.25]]]
      max_output_boxes_per_class: 3
      iou_threshold: 0.25
      center_point_box: true
    expect: {selected_indices: [[0, 0, 0], [0, 0, 2]]}
  - given: {boxes: [[[0, 0, 1, 1]]], scores: [[[1, 2]]], max_output_boxes_per_class: 1}
    breaks: one_score_per_box
