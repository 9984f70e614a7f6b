format: 2
faults:
  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: roi_align
    check: forward
    verdicts: [wrong_value, special]
    when: "'sampling_ratio' in omitted and (largest_magnitude(rois) * 2 * spatial_scale > min(output_height, output_width))"
    cause: roi-align-defaults-to-one-sample
    reason: Without sampling_ratio it takes one sample for each output. ONNX's default is 0, which adapts their number to the region.
    source: src/frontends/onnx/frontend/src/op/roi_align.cpp
    case:
      inputs:
        x: [[[[0, 1, 4, 9]]]]
        rois: [[0, 0, 4, 1]]
        batch_indices: {dtype: int64, values: [0]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: roi_align
    check: forward
    verdicts: [wrong_value, special]
    when: mode == 'max'
    cause: roi-align-max-is-of-samples
    reason: The maximum is of the interpolated samples and 0. ONNX's reference takes it of each sample's four weighted pixels.
    source: Experiments; src/frontends/onnx/frontend/src/op/roi_align.cpp, which asks for version 9 of the op
    case:
      inputs:
        x: [[[[0, 1, 4, 9]]]]
        rois: [[0, 0, 4, 1]]
        batch_indices: {dtype: int64, values: [0]}
      attrs: {mode: max, sampling_ratio: 1}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: roi_align
    check: invalid
    breaks: indices_in_range
    verdicts: [accepted]
    when: lowest(batch_indices) < 0
    cause: roi-align-stops-at-minus-one
    reason: A batch index of -1 is not refused.
    source: Experiments
    case:
      inputs:
        x: [[[[1]]]]
        rois: [[0, 0, 1, 1], [0, 0, 1, 1]]
        batch_indices: {dtype: int64, values: [0, -1]}

  - backend: openvino
    versions: [2026.5.1]
    isa: [x86]
    op: roi_align
    check: forward
    verdicts: [wrong_value, special]
    when: sampling_ratio == 0 and coordinate_transformation_mode == 'half_pixel' and any(values(rois)[i + 2] <= values(rois)[i] for i in range(size(rois)) if i % 4 < 2)
    cause: roi-align-divides-by-no-samples
    reason: A region without width or height gets no samples, and their mean is NaN instead of 0.
    source: Experiments
    case:
      inputs:
        x: [[[[1]]]]
        rois: [[0, 0, 0, 1]]
        batch_indices: {dtype: int64, values: [0]}
      attrs: {sampling_ratio: 0}
