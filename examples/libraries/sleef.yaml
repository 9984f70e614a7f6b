format: 1
library: libsleef.so.3

ops:
  exp:
    - float Sleef_expf_u10(float x)
    - __m128 Sleef_expf4_u10(__m128)
    - __m256 Sleef_expf8_u10(__m256)
    - __m512 Sleef_expf16_u10(__m512)
    - float32x4_t Sleef_expf4_u10advsimd(float32x4_t)

  log:
    dtypes: [float64]
    forward:
      - __m256d Sleef_logd4_u10avx2(__m256d)
      - float64x2_t Sleef_logd2_u10advsimd(float64x2_t)

  pow:
    - __m256 Sleef_powf8_u10(__m256, __m256)
    - float32x4_t Sleef_powf4_u10advsimd(float32x4_t, float32x4_t)
