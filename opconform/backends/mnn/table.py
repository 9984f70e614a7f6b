"""Every row, from the tables of all the families."""

from opconform.backends.families import families

BINDINGS = tuple(binding for family in families(f"{__package__}.ops") for binding in family.BINDINGS)
