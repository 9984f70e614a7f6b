"""The adapter's prototypes, structures and constants against the headers in the pinned wheel."""

import ctypes
import re
import zlib

import pytest

from opconform.backends.bindings.c.declarations import read_prototype, read_types
from opconform.backends.nnacl import adapter, graph, structs
from opconform.backends.nnacl.download import NNACL_VERSION, read_wheel_members
from opconform.backends.protocol import UnavailableError

HEADERS = re.compile(
    r".*/cpu/nnacl/(\w+|(base|fp32|fp32_grad)/\w+|int8/(quantize|fixed_point)"
    r"|kernel/pooling|infer/(infer|quant_dtype_cast_infer)|intrinsics/ms_simd_cpu_info)\.h"
)
C_TYPES = {
    "bool": ctypes.c_bool,
    "float": ctypes.c_float,
    "int": ctypes.c_int,
    "int64_t": ctypes.c_int64,
    "size_t": ctypes.c_size_t,
    "uint16_t": ctypes.c_uint16,
    "char": ctypes.c_char,
    "double": ctypes.c_double,
    "int8_t": ctypes.c_int8,
    "uint8_t": ctypes.c_uint8,
    "int32_t": ctypes.c_int32,
}
ALIASES = {
    "int32_t": "int",
    "ActType": "int",
    "InferShape": "void*",
    "X86CpuInfoErrorCodeEnum": "int",
    **dict.fromkeys(("KernelBase", "OpParameter", "TensorC", "ExecEnv"), "void"),
}
# The kernel writes an address to this parameter, so the binding passes plain memory.
ADDRESS_RESULT = "float **dA"
BINDINGS = adapter.plain_kernels()
TYPES = adapter.declared_types(BINDINGS)
CALLS = [call for binding in BINDINGS for route in binding.routes for call in route.calls]
DECLARATIONS = {call.declaration.text(): call.declaration for call in CALLS}
FUNCTIONS = [
    *(read_prototype(TYPES, node) for node in DECLARATIONS.values()),
    *(graph.GET_INFER_FUNC, graph.CREATE_KERNEL, adapter.DETECT_CPU, adapter.USES_AVX512),
]
NODE_STRUCTS = [each for each in vars(structs).values() if isinstance(each, type(ctypes.Structure))]
BOUND_TYPES = [read_types(binding.fields["types"]) for binding in BINDINGS if "types" in binding.fields]
STRUCTS = [*NODE_STRUCTS, *(declared.ctype for types in BOUND_TYPES for declared in types.values())]


@pytest.fixture(scope="module")
def source(request):
    """The headers as one text without comments. pytest's cache keeps it, since each costs a request."""
    key = f"nnacl/headers-{NNACL_VERSION}-{zlib.crc32(HEADERS.pattern.encode()):08x}"
    text = request.config.cache.get(key, None)
    if text is None:
        try:
            members = read_wheel_members(lambda name: bool(HEADERS.fullmatch(name)))
        except UnavailableError as error:
            pytest.skip(str(error))
        text = re.sub(r"/\*.*?\*/|//[^\n]*", "", b"\n".join(members.values()).decode(), flags=re.DOTALL)
        request.config.cache.set(key, text)
    # The first member of each union is as large as any.
    return re.sub(r"\bunion \w*\s*\{\s*(\w+) [^}]*\}", r"\1", text)


@pytest.fixture(scope="module")
def constants(source):
    values = {name: int(value) for name, value in re.findall(r"#define (\w+) (\d+)\s", source)}
    for body in re.findall(r"\benum\s+\w*\s*\{(.*?)\}", source, re.DOTALL):
        value = -1
        for name, given in re.findall(r"(\w+)\s*(?:=([^,]+))?", body):
            terms = [term.strip() for term in given.split("+")] if given else [str(value + 1)]
            value = values[name] = sum(values[term] if term in values else int(term) for term in terms)
    return values


def declared_type(name, source, constants):
    """The ctypes equivalent of a type in the headers."""
    if name in C_TYPES:
        return C_TYPES[name]
    if re.search(rf"typedef enum \w*\s*\{{[^}}]*\}} {name};", source):
        return ctypes.c_int
    fields = []
    for member in re.search(rf"typedef struct \w*\s*\{{([^}}]*)\}} {name};", source)[1].split(";")[:-1]:
        if callback := re.search(r"\(\*(\w+)\)", member):
            fields.append((callback[1], ctypes.c_void_p))
            continue
        base, stars, field, length = re.search(r"(\w+) (\**)(\w+)(?:\[(\w+)\])?$", member).groups()
        element = ctypes.c_void_p if stars else declared_type(base, source, constants)
        fields.append((field, element * int(constants.get(length, length)) if length else element))
    return type(name, (ctypes.Structure,), {"_fields_": fields})


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.symbol)
def test_prototype(function, source):
    declared = re.search(rf"^(?:const )?\w+ \**{function.symbol}\([^)]*\)(?=;)", source, re.MULTILINE)[0]
    declared = re.sub(r"(\w+)\[\w*\]", r"*\1", declared).replace(ADDRESS_RESULT, "void *dA")
    theirs = [ALIASES.get(base, base) + stars for base, stars in re.findall(r"(\w+) (\**)\w+[(,)]", declared)]
    ours = (function.result, *function.parameters)
    assert [ALIASES.get(each.base, each.base) + "*" * each.stars for each in ours] == theirs


@pytest.mark.parametrize("struct", STRUCTS, ids=lambda struct: struct.__name__)
def test_layout(struct, source, constants):
    declared = declared_type(struct.__name__, source, constants)
    assert ctypes.sizeof(struct) == ctypes.sizeof(declared)
    for name in (name for name, _ in struct._fields_ if name != "rest"):
        ours, theirs = getattr(struct, name), getattr(declared, name)
        assert (name, ours.offset, ours.size) == (name, theirs.offset, theirs.size)


def test_constants(constants):
    ours = {
        "MAX_SHAPE_SIZE": structs.MAX_SHAPE_SIZE,
        **structs.CONSTANTS,
        **{f"PrimType_{name}": value for name, value in structs.PRIM_TYPES.items()},
        **{f"Format_{name}": value for name, value in structs.FORMATS.items()},
        **{f"Reduction_{name.title()}": value for name, value in structs.REDUCTIONS.items()},
        **{
            f"kNumberType{name.title().replace('Uint', 'UInt')}": value
            for name, value in structs.TYPE_IDS.items()
        },
    }
    assert ours == {name: constants[name] for name in ours}
