op: nms
doc: >-
  Non-maximum suppression of one list of boxes, as in TensorFlow and torchvision. A box is two opposite corners,
  in any order. Going by falling score, a box is kept unless its intersection over union with one that was kept
  is above `iou_threshold`, or its score is below `score_threshold`. The result is the indices of the first
  `max_output_size`. Input is left open if the result rests on an overlap within rounding of the threshold, on
  equal scores, on a score that equals its threshold, or on NaN. An exact tie of small whole boxes with a
  threshold that is a power of two is not above it.
types:
  T: [floating]
inputs:
  boxes: {dtype: T}
  scores: {dtype: T}
attrs:
  max_output_size: {type: int}
  iou_threshold: {type: float, default: 0.5}
  score_threshold: {type: float, optional: true}
requires:
  four_coordinates: shape(boxes)[1:] == [4]
  one_score_per_box: shape(scores) == shape(boxes)[:1]
assumes:
  count_not_negative: max_output_size >= 0
  threshold_is_a_share: 0 <= iou_threshold <= 1
outputs:
  selected_indices:
    dtype: int64
    shape: "[up_to(min(size(scores), max_output_size))]"
draw:
  count: min(any_length(0), 1100)
  iou_threshold: one_of(0.5, 0.25, 0.45, 0.7, 0, any_float(0.1, 0.8))
  boxes: any_detections([count], iou_threshold)
  scores: any_scores([count])
  max_output_size: one_of(count, count, count, count + 5, 10000, 10000, count // 4 + 1, count // 4 + 1, 0, 1, 2, 3)
  score_threshold: one_of(0.25, 0, any_float(-0.5, 0.9))
examples:
  - given: {boxes: [[0, 0, 2, 2], [2, 3, 0, 0], [5, 5, 6, 6]], scores: [0.5, 0.75, 0.25], max_output_size: 5}
    expect: {selected_indices: [1, 2]}
  # The first two overlap by exactly one half.
  - given:
      {boxes: [[0, 0, 2, 2], [0, 0, 2, 4], [5, 5, 6, 6]], scores: [3, 2, 1], max_output_size: 5, score_threshold: 1.5}
    expect: {selected_indices: [0, 1]}
  - given: {boxes: [[0, 0, 1, 1], [2, 2, 3, 3]], scores: [1, 2], max_output_size: 1}
    expect: {selected_indices: [1]}
  - given: {boxes: [[0, 0, 1]], scores: [1], max_output_size: 1}
    breaks: four_coordinates
