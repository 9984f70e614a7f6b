"""The builds of ncnn that the shipped known faults describe."""

# The SHA-256 of the extension module, which holds the whole library, in the manylinux wheels of 1.0.20261020.
PUBLISHED = {
    "cp311-x86_64": "bee71beca8df30edfb4b63d766c8227df07ff093fab9a19d52a4aad2694c33f6",
    "cp312-x86_64": "57558f6c961b2504f78b03414c5d785ab20d57dfa75dff8f7a7a3c87a62d6c5b",
    "cp313-x86_64": "ba1eca0c3ebeb18d45cc7eaaf03e45fb1497b67d2813d3b6d978616d2cea42b9",
    "cp314-x86_64": "515fc2bb740da21a75de11c59149aecf72998b08e0b771a9da779dcd8f4933dd",
}
