format: 2
faults:
  - backend: nnacl
    versions: [2.10.0]
    isa: [x86, arm]
    op: segment_sum
    check: invalid
    route: ["infer: UnsortedSegmentSumInferShape"]
    breaks: one_id_per_row
    verdicts: [accepted]
    cause: segment-ids-unchecked
    reason: Shape inference does not check that there is one segment id for each row.
    source: infer/unsorted_segment_sum_infer.c, UnsortedSegmentSumInferShape
    case:
      inputs:
        x: 0
        segment_ids: 0
      attrs: {num_segments: 0}
