# The LSTM. Its operands are packed as MindSpore Lite packs those of ONNX's LSTM, in lstm_fp32_base.cc and
# lstm_non_mindir_fp32.cc. A bias or a first state that is left out is zeros.
format: 1
library: libnnacl.so

shared:
  # It follows the names that each op gives under `let`.
  - &layer
    input_size_: features
    hidden_size_: hidden
    output_size_: hidden
    seq_len_: steps
    batch_: batch
    output_step_: directions * batch * hidden
    bidirectional_: directions == 2
    input_col_align_: w_rows
    state_col_align_: r_rows
  - &pack_w
    call: &pack_weights void PackLstmWeightWithStride(float *packed, const float *weights, int gates,
      int columns, int hidden, int rows, bool bidirectional, int stride, const int32_t *order)
    args: {packed: packed_w, weights: w, columns: features, rows: w_rows, stride: 4 * hidden * features}
  - &pack_r
    call: *pack_weights
    args: {packed: packed_r, weights: r, columns: hidden, rows: r_rows, stride: 4 * hidden * hidden}
  # With one sequence, the state is a vector. The AVX code for that has a packing of its own, and other builds read r as
  # it is.
  - &pack_r_for_a_vector
    call: void RowMajor2Col32Major(const float *weights, float *packed, int hidden, int columns)
    for_each: {gate: range(4 * directions)}
    args:
      weights: offset(r, gate * hidden * hidden)
      packed: offset(packed_r, gate * r_rows * hidden)
      columns: hidden
  - &pack_w_bias
    call: &pack_biases void PackLstmBias(float *packed, const float *biases, int gates, int hidden, int rows,
      bool bidirectional, const int32_t *order)
    args: {packed: w_bias, rows: w_rows}
  - &pack_r_bias
    call: *pack_biases
    args: {packed: r_bias, rows: r_rows, biases: "offset(biases, 4 * hidden)"}
  - &packing
    gates: 4 * directions
    bidirectional: directions == 2
    order: null
  - &run
    call: &lstm void Lstm(float *states, const float *x, const float *packed_w, const float *packed_r,
      const float *w_bias, const float *r_bias, float *state, float *cell, float **buffers,
      const LstmParameter *layer)
    args:
      layer: *layer
      # Packed x, the gates, the packed state, its products, and one padded product. The nulls are for zoneout
      # and projection. Rows are packed in tiles of 4, 6 or 12, by the CPU.
      buffers: &buffers "[scratch((steps * batch + 11) // 12 * 12 * features), activations,
        scratch((batch + 11) // 12 * 12 * hidden), scratch(4 * batch * hidden), null, null, scratch(r_rows),
        null, null]"
  - &run_unpacked
    call: *lstm
    args: {packed_r: r, layer: *layer, buffers: *buffers}
  - &several_sequences {only_if: batch > 1, reason: one sequence takes another packing}
  - &one_sequence {only_if: batch == 1, reason: the packing is for one sequence}

types:
  OpParameter: >
    char name_[100]; int type_, thread_num_, quant_type_; bool is_train_session_, is_zero_shape_;
    void *destroy_func_;
  LstmParameter: >
    OpParameter op_parameter_; int input_size_, hidden_size_, project_size_, output_size_, seq_len_, batch_;
    int output_step_; bool bidirectional_; float zoneout_cell_, zoneout_hidden_;
    int input_row_align_, input_col_align_, state_row_align_, state_col_align_, proj_col_align_; bool has_bias_;
  LstmGradParameter: >
    OpParameter op_parameter_; int input_size_, hidden_size_, seq_len_, batch_, output_step_;
    bool bidirectional_; float zoneout_cell_, zoneout_hidden_;
    int input_row_align_, input_col_align_, state_row_align_, state_col_align_, has_bias_;

ops:
  lstm:
    options: [bias, initial_h, initial_c, direction]
    let: &sizes
      features: shape(x)[-1]
      batch: shape(x)[-2]
      steps: prod(shape(x)[:-2])
      hidden: shape(r)[-1]
      directions: prod(shape(r)[:-2])
      w_rows: (hidden + 15) // 16 * 16
      r_rows: w_rows if batch > 1 else (hidden + 7) // 8 * 8
      packed_w: scratch(4 * directions * w_rows * features)
      packed_r: scratch(4 * directions * r_rows * hidden)
      biases: bias if given(bias) else filled(scratch(8 * directions * hidden, 'float32'), 0)
      w_bias: filled(scratch(4 * directions * w_rows, 'float32'), 0)
      r_bias: filled(scratch(4 * directions * r_rows, 'float32'), 0)
      activations: scratch(4 * steps * batch * hidden, 'float32')
    args: *packing
    limits: {only_if: direction != 'reverse', reason: the kernel runs forward or both ways}
    forward:
      - calls: &forward [*pack_w, *pack_r, *pack_w_bias, *pack_r_bias, *run]
        limits: *several_sequences
        let: &layer_states
          states: y
          state: &first_state updated(initial_h, y_h) if given(initial_h) else filled(y_h, 0)
          cell: &first_cell updated(initial_c, y_c) if given(initial_c) else filled(y_c, 0)
      - name: Lstm/one sequence
        calls: &vector_forward [*pack_w, *pack_r_for_a_vector, *pack_w_bias, *pack_r_bias, *run]
        limits: *one_sequence
        let: *layer_states
      - name: Lstm/unpacked r
        calls: &unpacked_forward [*pack_w, *pack_w_bias, *pack_r_bias, *run_unpacked]
        limits: *one_sequence
        # `r_rows` says where the second direction's weights start.
        let: {r_rows: hidden, states: y, state: *first_state, cell: *first_cell}

  # A layer of one step.
  lstm_cell:
    options: [bias]
    let: *sizes
    args: *packing
    forward:
      - calls: *forward
        limits: *several_sequences
        let: &cell_states
          states: new_h
          state: updated(h)
          cell: updated(c, new_c)
      - name: Lstm/one sequence
        calls: *vector_forward
        limits: *one_sequence
        let: *cell_states
      - name: Lstm/unpacked r
        calls: *unpacked_forward
        limits: *one_sequence
        let: *cell_states
    # One round of the loop in MindSpore Lite's LSTMGrad. It takes the gates that the forward kernel left.
    gradient:
      - name: LstmGrad
        limits: *several_sequences
        let: &gradient_buffers
          states: scratch(size(h))
          state: updated(h)
          cell: updated(c)
          span: batch * hidden
          # Five tensors like the state, then the packed operands and the result of any of its products.
          products: (batch + hidden + 32) * (max(features, hidden) + 16) + (batch + 16) * (hidden + 16)
          workspace: scratch(5 * span + products, 'float32')
          # The kernels add to these.
          w_sum: filled(dw, 0)
          r_sum: filled(dr, 0)
          bias_sum: filled(dbias, 0) if given(bias) else null
        calls:
          - *pack_w
          - *pack_r
          - *pack_w_bias
          - *pack_r_bias
          - *run
          - &input_step
            call: void LstmGradDoInputStep(const float *output_gate, float *cell, float *c, float *cell_gate,
              float *input_gate, float *forget_gate, float *dnew_h, float *dc, float *dh, void *dgates_address,
              float *dx, float *w, float *r, float *workspace, const LstmGradParameter *layer)
            args:
              input_gate: activations
              output_gate: offset(activations, span)
              forget_gate: offset(activations, 2 * span)
              cell_gate: offset(activations, 3 * span)
              dc: updated(dnew_c, dc)
              dh: filled(dh, 0)
              dx: filled(dx, 0)
              dgates_address: scratch(1, 'uint64')
              layer: &gradient_layer
                input_size_: features
                hidden_size_: hidden
                batch_: batch
                has_bias_: given(bias)
          # nnacl gives the gradient of one bias, so a second call gives that of r's.
          - &weight_step
            call: void LstmGradDoWeightStep(float *x, float *h, float *dgates, float *dw, float *dr,
              float *dbias, float *workspace, const LstmGradParameter *layer)
            for_each: {half: range(2 if given(bias) else 1)}
            args:
              # This is the address that the call before returns.
              dgates: offset(workspace, span)
              dw: scratch(size(w)) if half else w_sum
              dr: scratch(size(r)) if half else r_sum
              dbias: offset(bias_sum, half * 4 * hidden) if given(bias) else null
              workspace: offset(workspace, 5 * span)
              layer: *gradient_layer
      - name: LstmGrad/one sequence
        limits: *one_sequence
        let: *gradient_buffers
        calls: [*pack_w, *pack_r_for_a_vector, *pack_w_bias, *pack_r_bias, *run, *input_step, *weight_step]
      - name: LstmGrad/unpacked r
        limits: *one_sequence
        let: *gradient_buffers
        calls: [*pack_w, *pack_w_bias, *pack_r_bias, *run_unpacked, *input_step, *weight_step]
