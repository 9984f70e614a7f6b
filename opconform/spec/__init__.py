"""Op specs: what an op is, as data.

A spec is one YAML file with an op's types, rules, formula and gradient, written in a small expression
language. `loader` reads one into a `model.Spec`, `library` holds them all and checks the calls between them,
and `inference` applies one to some inputs to get the output types or the broken rule. Nothing here computes
a tensor. The other YAML formats share `yaml_nodes`, and known faults and bindings share the expressions.
"""
