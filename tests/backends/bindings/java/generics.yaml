classpath: classes
class: fixture.Generics
ops:
  add:
    refuses: all
    forward:
      - name: pasted
        calls:
          - &left {call: "B Row.MAKER.of(float[] a)", returns: left}
          - &right {call: "Row Row.MAKER.of(float[] b)", returns: right}
          - {call: "public static <T extends Base<?>> T add(T left, T right)", returns: sum}
          - float[] sum.data()
      - name: narrowed
        calls: [*left, *right, {call: "Row add(Row left, Row right)", returns: sum}, "float[] sum.copy()"]
  maximum: Float first(Float x, Float y)
  subtract: float minus(float x, float y)
