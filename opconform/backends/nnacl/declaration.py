"""libnnacl is downloaded, unless the user gives a build."""

from opconform.backends.declaration import SHIPPED, SHIPPED_ISA, Declaration, Option

LIBRARY = Option(
    "nnacl-library",
    "FILE",
    "Test this libnnacl, or the release 2.0.0.",
    files=lambda file: [file],
    verbatim=r"\d+(\.\d+)+",
)
DECLARATION = Declaration(
    start="opconform.backends.nnacl.adapter:start",
    fetch="opconform.backends.nnacl.download:nnacl_library",
    options=(LIBRARY,),
    default_rank=2,
    known=SHIPPED,
    known_isa=(*SHIPPED_ISA, "neon"),
    cpu_details=("avx512",),
)
