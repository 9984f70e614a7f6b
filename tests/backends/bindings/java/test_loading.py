"""Bindings with mistakes that show without a JVM."""

import re
from copy import deepcopy
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from opconform.backends import bindings
from opconform.backends.bindings.java.binding import read_binding
from opconform.backends.bindings.java.declarations import read_declaration
from opconform.backends.bindings.java.dtype_names import our_name, spelling
from opconform.backends.bindings.java.java_types import JavaType
from opconform.spec.errors import Location, SpecError, UsageError
from opconform.spec.yaml_nodes import YamlNode, read_yaml

GOOD = """\
format: 1
classpath: classes
class: demo.Kernels
buffers: heap
ops:
  softmax:
    call: static void softmax(float[] x, float[] y, int axis, int[] shape)
    args:
      shape: shape(x)
    infer:
      call: List<Kind> types(List<Kind> given)
      allows: [input_count]
  maximum:
    instance: new demo.Largest()
    call: float[] apply(float[] a, float[] b)
  elu:
    nd4j:
      custom_op: elu
      t: [alpha]
"""


@pytest.fixture(scope="module")
def load(library, tmp_path_factory):
    path = tmp_path_factory.mktemp("bindings") / "k.yaml"

    def load(text):
        path.write_bytes(text.encode())
        bindings.check(path, library)
        return read_binding(read_yaml(path), library)

    return load


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("format: 1", "format: 2", 1, "reads binding format 1, not '2'"),
        ("classpath:", "class_path:", 2, "did you mean 'classpath'"),
        ("class: demo", "clas: demo", 3, "did you mean 'class'"),
        ("demo.Kernels", "demo/Kernels", 3, "write dots"),
        ("demo.Kernels", "Kernels.java", 3, "name the class, not its file: Kernels"),
        ("class: demo.Kernels", "version: 2", 11, "say which class has types"),
        ("heap", "haep", 4, "did you mean 'heap'"),
        ("buffers: heap", "dtypes: [float64]", 7, "x is float64, which is double in Java, not float[]"),
        ("buffers: heap", "dtype_names: {flaot32: F}", 4, "did you mean 'float32'"),
        ("buffers: heap", "dtype_names: {float32: F, float64: F}", 4, "a name of its own"),
        ("buffers: heap", "jvm_options: --add-modules jdk.incubator.vector", 4, "join one to its value"),
        ("buffers: heap", "jvm_options: [-cp, lib]", 4, "under 'classpath'"),
        ("static void softmax", "static softmax", 7, "expected the result's type before 'softmax'"),
        ("float[] x, float[] y", "float *x, float *y", 7, "Java has no pointers"),
        ("float[] x, float[] y", "float[], float[]", 7, "a name for the parameter of type float[]"),
        ("float[] x, float[] y", "float[] x, float[] x", 7, "two parameters are named 'x'"),
        ("float[] x, float[] y", "float[] src, float[] y", 7, "nothing gives the parameter 'src'"),
        ("float[] x, float[] y", "float[] x", 7, "no argument receives the result 'y'"),
        ("float[] x, float[] y", "float x, float[] y", 7, "x is a tensor, not one float"),
        ("float[] x, float[] y", "Tensor x, float[] y", 7, "but not as Tensor"),
        ("int axis", "int[] axis", 7, "a list of one is written [axis]"),
        ("int axis", "boolean axis", 7, "is not true or false"),
        ("int[] shape)", "int shape)", 9, "cannot be passed as int"),
        ("int[] shape)", "int[] shape", 7, "expected ',' or ')' at the end"),
        ("int[] shape)", f"int{'[]' * 9} shape)", 7, "limit of 8 dimensions"),
        ("int[] shape)", f"{'List<' * 99}int{'>' * 99} shape)", 7, "limit of 8 levels"),
        ("shape: shape(x)", "shpe: shape(x)", 9, "did you mean 'shape'"),
        ("shape: shape(x)", "shape: [0.5]", 9, "int cannot hold 0.5"),
        ("shape: shape(x)", "shape: shape(x)\n      x: offset(x, 0)", 10, "an array has no offset"),
        ("    infer:", "    inferr:", 10, "did you mean 'infer'"),
        ("List<Kind> types", "void types", 11, "a rule returns a dtype"),
        ("List<Kind> given", "Kind given", 11, "nothing gives the parameter 'given'"),
        ("input_count", "input_cuont", 12, "did you mean 'input_count'"),
        ("new demo.Largest()", "new demo.Largest(int size)", 14, "nothing gives the parameter 'size'"),
        ("new demo.Largest()", "void make()", 14, "'instance' takes a constructor"),
        ("float[] apply(", "int[] apply(", 15, "y is float32, which is float in Java, not int[]"),
        ("float[] apply(", "Tensor apply(", 15, "say what apply returns"),
        ("float[] b)", "float[] b)\n    returns: yy", 16, "did you mean 'y'"),
        ("    call: float[] apply(float[] a, float[] b)\n", "", 13, "'maximum' has no route"),
        ("custom_op: elu", "custom: elu", 18, "did you mean 'custom_op'"),
        ("t: [alpha]", "t: [alhpa]", 19, "did you mean 'alpha'"),
        ("t: [alpha]", "i: shape(y)", 19, "no argument can read y"),
        ("t: [alpha]", "conventions: {rounding: half_even}", 19, "elu has no convention 'rounding'"),
        ("custom_op: elu\n      t: [alpha]", "op_class: void run(int n)", 18, "takes the constructor"),
    ],
)
def test_a_mistake_is_named_with_its_line(load, old, new, line, message):
    assert old in GOOD
    with pytest.raises(SpecError, match=rf"k\.yaml:{line}: .*{re.escape(message)}"):
        load(GOOD.replace(old, new))


def methods(binding):
    steps = [(route, step) for route in binding.outline.routes for step in binding.recipes[route].steps]
    return [
        (route.name, route.settings.dtypes, step.function.owner, str(step.function)) for route, step in steps
    ]


def test_a_file_as_windows_saves_it_means_the_same(load):
    assert methods(load("\ufeff" + GOOD.replace("\n", " \r\n\r\n"))) == methods(load(GOOD))


def test_t_stands_for_an_overload_for_each_primitive(load):
    text = "classpath: a\nclass: K\ndtypes: [floating]\nops:\n  relu: T[] relu(TBuffer x)"
    assert methods(load(text)) == [
        ("relu/short", ("float16", "bfloat16"), "K", "short[] relu(ShortBuffer)"),
        ("relu/float", ("float32",), "K", "float[] relu(FloatBuffer)"),
        ("relu/double", ("float64",), "K", "double[] relu(DoubleBuffer)"),
    ]


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("public static final void f(final float x[], int... shape) {", "void f(float[], int[])"),
        ("void f(@Size(min = 1) float[] x /* in */, @NonNull int n) throws A, b.C;", "void f(float[], int)"),
        ("java.util.List<? extends a.Kind> K.f(List<long[]> all)", "List<Kind> f(List<long[]>)"),
        ("public Layer(int axis)", "new Layer(int)"),
        ("void größe(int länge)", "void größe(int)"),
    ],
)
def test_a_declaration_is_read_as_it_is_pasted(pasted, meant):
    assert str(read_declaration(YamlNode(pasted, Location(Path("k.yaml"), 1)))) == meant


@pytest.mark.parametrize(
    ("constants", "names", "dtype", "constant"),
    [
        (("HALF", "FLOAT"), {}, "float32", "FLOAT"),
        (("Fp16", "Fp32"), {}, "float16", "Fp16"),
        (("BYTE", "INT_8"), {}, "int8", "INT_8"),
        (("BYTE", "CHAR"), {"uint8": "BYTE"}, "uint8", "BYTE"),
        (("BYTE", "CHAR"), {"uint8": "BYTE"}, "int8", None),
        (None, {"float32": "f"}, "float32", "f"),
    ],
)
def test_a_dtype_finds_its_constant(constants, names, dtype, constant):
    kind = JavaType("Kind", constants=constants)
    assert spelling(dtype, kind, names) == constant
    assert constant is None or our_name(constant, kind, names) == dtype


SAMPLES = [
    yaml.load((Path(__file__).parent / name).read_text(), yaml.BaseLoader)
    for name in ("forms.yaml", "nd4j_ops.yaml")
]
ENTRIES = [{**sample, "ops": {op: entry}} for sample in SAMPLES for op, entry in sample["ops"].items()]
KEYS = "call calls args let limits returns for_each gradient class instance infer nd4j allows x y".split()  # noqa: SIM905
WORDS = [
    "", "x", "y", "dy", "null", "-1", "1e400", "10 ** 30", "'a'", "results", "scratch(3)", "updated(x, y)",
    "held_as(x, 'int8')", "offset(x, 1)", "[x, null]", "[[1]]", "[y, y]", "status", "ignored", "a.B", "bool",
    "void f()", "float f(float x)", "T f(T x)", "new K(int axis)", "K f(K x)", "float[][] f(String x)",
    "List<float[]> f(List<Float> x)", "int[] f(int[][] all)", "char f(char[] y)", "void y.f(Boolean y)",
]  # fmt: skip
VALUES = st.recursive(
    st.sampled_from(WORDS) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2),
    max_leaves=3,
)


def places(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


@st.composite
def damaged_bindings(draw):
    tree = deepcopy(draw(st.sampled_from(ENTRIES)))
    holder, key = draw(st.sampled_from([*places(tree), *places(tree["ops"])]))
    if isinstance(holder, dict) and draw(st.booleans()):
        key = draw(st.sampled_from(KEYS))
    holder[key] = draw(VALUES)
    return yaml.safe_dump(tree, sort_keys=False)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(damaged_bindings())
def test_any_binding_loads_or_gives_our_own_error(load, text):
    try:
        assert load(text).ops
    except UsageError as error:
        assert re.search(r"k\.yaml:\d+: ", str(error))


TOKENS = "static new void float T List a.B f x ( ) [ ] < > , ... ? extends @A /* */ ; throws return 1".split()  # noqa: SIM905


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(TOKENS), max_size=12).map(" ".join) | st.text(max_size=12))
def test_any_declaration_is_read_or_gives_our_own_error(text):
    try:
        assert read_declaration(YamlNode(f"void f({text})", Location(Path("k.yaml"), 1))).name == "f"
    except SpecError as error:
        assert error.where.line == 1
