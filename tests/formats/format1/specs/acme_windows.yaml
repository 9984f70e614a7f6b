op: acme_windows
doc: A stretch of each vector, weighted and converted.
types:
  T: [float32]
inputs:
  xs: {dtype: T, variadic: true}
attrs:
  spans: {type: records, fields: {start: int, stop: int}}
  gains: {type: floats, default: [1]}
  skip: {type: ints, default: []}
  to: {type: dtype, choices: [float32, float64], default: float32}
requires:
  one_span_each: len(spans) == len(xs)
outputs:
  ys: {dtype: to, variadic: true, shape: "[[span['stop'] - span['start']] for span in spans]"}
reference: windows
