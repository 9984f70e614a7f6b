# Quantisation and fixed-point arithmetic.
format: 1
library: libnnacl.so

args:
  n: size(x)

ops:
  quantize_linear:
    call: void Quantize(const float *x, int n, float y_scale, int y_zero_point, int8_t *y)
    dtypes: [float32+int8]
    conventions: {rounding: half_away, zero_point_added: before_rounding}
  dequantize_linear:
    call: void Dequantize(const int8_t *x, int n, float x_scale, int x_zero_point, float *y)
    dtypes: [int8+float32]
  fixed_point_multiply:
    dtypes: [int32]
    args:
      left_shift: max(values(shift)[0], 0)
      right_shift: min(values(shift)[0], 0)
    limits: {only_if: size(shift) == 1, reason: the function takes one shift in two parts}
    forward:
      - call: int MultiplyByQuantizedMultiplier(int32_t x, int32_t multiplier, int32_t left_shift,
          int32_t right_shift)
        returns: y
        conventions: {fixed_point_rounding: twice}
      - call: int MultiplyByQuantizedMultiplierWithUpwardRounding(int32_t x, int32_t multiplier,
          int32_t left_shift, int32_t right_shift)
        returns: y
        conventions: {fixed_point_rounding: twice_upward}
  quantize_multiplier:
    dtypes: [float32, float64]
    let: {scales: values(scale)}
    args:
      real: scales[i]
      fraction: offset(multiplier, i)
      exponent: offset(shift, i)
    limits: {only_if: size(scale) <= 5000, reason: each scale takes a call of its own}
    forward:
      - call: void QuantizeMultiplier(double real, int32_t *fraction, int32_t *exponent)
        for_each: {i: range(size(scale))}
      - call: void QuantizeRoundParameterWithDoublePrecision(double real, int32_t *fraction, int32_t *left_shift,
          int32_t *exponent)
        for_each: {i: range(size(scale))}
        args: {left_shift: scratch(1)}
        limits: &right_shift_only
          only_if: all_within(scale, 0, 0.999)
          reason: a positive shift comes in another result
      - call: void QuantizeRoundParameterWithSinglePrecision(double real, int32_t *fraction, int32_t *left_shift,
          int32_t *exponent)
        dtypes: [float32]
        for_each: {i: range(size(scale))}
        args: {left_shift: scratch(1)}
        limits: *right_shift_only
