"""ND4J's jars are downloaded, unless the user gives a folder of them."""

from opconform.backends.declaration import SHIPPED, SHIPPED_ISA, Declaration, Option

JARS = Option("nd4j-jars", "DIR", "Test the ND4J jars in this folder.", lambda folder: folder.glob("*.jar"))
DECLARATION = Declaration(
    start="opconform.backends.nd4j.adapter:start",
    fetch="opconform.backends.nd4j.download:nd4j_jars",
    options=(JARS,),
    default_rank=3,
    known=SHIPPED,
    not_emulated="it needs a JVM for aarch64",
    known_isa=SHIPPED_ISA,
)
