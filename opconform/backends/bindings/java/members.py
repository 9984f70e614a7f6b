"""Find a declaration's method in the JVM, or say what is there instead."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import jpype

from opconform.backends.bindings.java.class_path import class_names, missing_class_hint
from opconform.backends.bindings.java.declarations import CONSTRUCTOR, Method, read_type, signature
from opconform.backends.bindings.java.java_types import OBJECT, PRIMITIVES, JavaType
from opconform.backends.jvm.objects import Java, java
from opconform.spec.errors import suggestion
from opconform.spec.yaml_nodes import YamlNode

# The bits of java.lang.reflect.Modifier.
PUBLIC, PRIVATE, STATIC, ABSTRACT = 0x1, 0x2, 0x8, 0x400


class StaticField(NamedTuple):
    # As a program with no imports would name it.
    source: str
    field: Java


class Member(NamedTuple):
    owner: JavaType
    name: str
    # Those of its parameters, and then of its result.
    types: tuple[JavaType, ...]
    needs_instance: bool
    # The package that a caller must be in, if it is not public.
    package: str | None
    # Its Method or Constructor.
    handle: Java
    # The constant that it is called on, if any.
    holder: StaticField | None = None

    def __str__(self) -> str:
        return signature(self.name, self.types[-1], self.types[:-1])


@dataclass
class Members:
    class_path: Sequence[Path]
    found: dict[Method, Member] = field(default_factory=dict)
    # By the name of a class, its constructor without parameters, if a route relies on that.
    constructors: dict[str, Member] = field(default_factory=dict)

    def resolve(self, methods: Iterable[Method]) -> None:
        """The calls of one route, in order."""
        made: set[str] = set()
        for method in methods:
            member = self.found[method] = self.find(method)
            if method.instance_of:
                self._check_instance(method, member)
                made.add(method.instance_of)
            elif member.needs_instance and not method.receiver and method.owner not in made:
                self.constructors[method.owner] = self._plain_constructor(method)

    def find(self, method: Method) -> Member:
        holder = self._holder(method)
        owner = holder.field.getType() if holder else self.owner(method)
        namesakes = members_named(owner, method.name, method.declaration)
        declared = [each.type for each in method.parameters]
        alike = [each for each in namesakes if len(each.types) == len(declared) + 1]
        fitting = [each for each in alike if all(map(JavaType.spells, declared, each.types))]
        narrowed = [self._narrowed(each, method) for each in fitting or alike]
        fitting = [each for each in narrowed if all(map(JavaType.spells, declared, each.types))]
        if not fitting:
            raise method.declaration.error(_not_found(method, owner, namesakes))
        if len({tuple(kind.raw for kind in each.types[:-1]) for each in fitting}) > 1:
            options = " or ".join(", ".join(kind.source for kind in each.types[:-1]) for each in fitting)
            raise method.declaration.error(
                f"{method} is ambiguous: give its types their packages ({options})"
            )
        # An override may return a subclass of what its parent does.
        right = [
            each for each in fitting if method.name == CONSTRUCTOR or method.result.spells(each.types[-1])
        ]
        if not right:
            raise method.declaration.error(
                f"{method.name} returns {fitting[0].types[-1]}, not {method.result}"
            )
        member = _callable(right[0], owner, method.declaration)
        return member._replace(holder=holder, needs_instance=False) if holder else member

    def owner(self, method: Method) -> Java:
        if method.receiver is None:
            # As for any type in a declaration, the package may be left out.
            is_declared = method.owner_node.content == method.declaration.content
            found = self._unique(method.owner, method.declaration) if is_declared else None
            return found or self.load(method.owner, method.owner_node)
        result = self.found[method.receiver].types[-1]
        if result.dimensions or result.name in PRIMITIVES:
            raise method.declaration.error(f"{method.owner} is {result}, which has no methods")
        return self.load(result.name, method.declaration)

    def load(self, name: str, node: YamlNode) -> Java:
        """The Class. A nested one may be named with a dot."""
        if found := _class_or_none(name, node):
            return found
        hint = missing_class_hint(self.class_path, name)
        raise node.error(f"there is no class {name} on the class path{hint}")

    @cached_property
    def _class_names(self) -> list[str]:
        return class_names(self.class_path)

    def _unique(self, name: str, node: YamlNode) -> Java | None:
        """The one class that has this name, with or without its package."""
        if found := _class_or_none(name, node):
            return found
        names = [each for each in self._class_names if each.endswith(f".{name}")] or [f"java.lang.{name}"]
        if len(names) > 1:
            raise node.error(f"{name} is ambiguous: write {' or '.join(names)}")
        return _class_or_none(names[0], node)

    def _holder(self, method: Method) -> StaticField | None:
        """For a method of a constant, as in `Store.FACTORY.rows`."""
        class_name, _, name = method.owner.rpartition(".")
        if method.receiver or method.name == CONSTRUCTOR or not class_name:
            return None
        if self._unique(method.owner, method.owner_node):
            return None
        owner = self._unique(class_name, method.owner_node)
        if owner is None:
            return None
        fields = {each.getName(): each for each in owner.getFields() if each.getModifiers() & STATIC}
        if name not in fields or fields[name].getType().isPrimitive():
            hint = suggestion(name, fields.keys() - {name})
            raise method.owner_node.error(f"{owner.getName()} has no public static object '{name}'{hint}")
        # This one hides any of a superclass.
        found = owner.getField(name)
        found.trySetAccessible()
        return StaticField(f"{JavaType(owner.getName()).source}.{name}", found)

    def _narrowed(self, member: Member, method: Method) -> Member:
        """A declaration may say which class a type variable stands for."""

        def narrowed(declared: JavaType, own: JavaType) -> JavaType:
            if not own.variable or declared.spells(own):
                return own
            if declared.element and declared.dimensions > own.dimensions:
                return replace(declared, variable=own.variable) if own.name == OBJECT else own
            if declared.name in (*PRIMITIVES, "void") or declared.dimensions != own.dimensions:
                return own
            meant = self._unique(declared.name, method.declaration)
            fits = meant and self.load(own.name, method.declaration).isAssignableFrom(meant)
            return replace(own, name=meant.getName()) if meant and fits else own

        declared = [*(each.type for each in method.parameters), method.result]
        return member._replace(types=tuple(map(narrowed, declared, member.types)))

    def _check_instance(self, method: Method, member: Member) -> None:
        if member.needs_instance:
            raise method.declaration.error(f"{method.name} makes the instance, so it must be static")
        wanted, made = (
            self.load(name, method.declaration) for name in (method.instance_of, member.types[-1].name)
        )
        if not wanted.isAssignableFrom(made):
            raise method.declaration.error(
                f"this gives a {member.types[-1]}, which is no {method.instance_of}"
            )

    def _plain_constructor(self, method: Method) -> Member:
        owner = self.owner(method)
        constructors = members_named(owner, CONSTRUCTOR, method.declaration)
        usable = [each for each in constructors if not each.handle.getModifiers() & PRIVATE]
        plain = [each for each in usable if len(each.types) == 1]
        if not plain or owner.getModifiers() & ABSTRACT:
            hint = f"; it has {', '.join(map(str, usable))}" if usable and not plain else ""
            raise method.declaration.error(
                f"{method.name} is not static: add 'instance:' with the constructor or the static method "
                f"that makes a {owner.getSimpleName()}{hint}"
            )
        return _callable(plain[0], owner, method.declaration)


def members_named(owner: Java, name: str, node: YamlNode) -> list[Member]:
    """A method that overrides another comes before it."""
    try:
        if name == CONSTRUCTOR:
            handles = owner.getDeclaredConstructors()
        else:
            handles = [handle for each, handle in _methods(owner) if each == name]
        return [_member(owner, name, handle) for handle in handles if not handle.isSynthetic()]
    except jpype.JException as error:
        raise node.error(f"the class {owner.getName()} does not load: {load_problem(error)}") from None


def load_problem(error: Java) -> str:
    kind, message = error.getClass().getSimpleName(), str(error.getMessage())
    if kind == "NoClassDefFoundError" and "wrong name" in message:
        return f"{message}; name the class with its package, and the folder that the package starts in"
    if kind == "NoClassDefFoundError" and " " not in message:
        needed = message.replace("/", ".")
        if needed.startswith("jdk.incubator."):
            return f"it needs {needed}: add 'jvm_options: [--add-modules={needed.rpartition('.')[0]}]'"
        return f"it needs {needed}, which is not on the class path"
    if kind == "UnsupportedClassVersionError":
        return f"{message}; set JAVA_HOME to a newer JDK"
    return str((error.getCause() or error).toString())


def _class_or_none(name: str, node: YamlNode) -> Java | None:
    for nesting in range(name.count(".") + 1):
        try:
            return _class_named("$".join(name.rsplit(".", nesting)), initialised=True)
        except java("java.lang.ClassNotFoundException"):
            continue
        except jpype.JException as error:
            raise node.error(f"the class {name} does not load: {load_problem(error)}") from None
    return None


def _class_named(name: str, initialised: bool) -> Java:
    loader = java("java.lang.ClassLoader").getSystemClassLoader()
    return java("java.lang.Class").forName(name, initialised, loader)


@cache
def _methods(owner: Java) -> list[tuple[str, Java]]:
    def lineage(each: Java) -> Iterator[Java]:
        while each is not None:
            yield from each.getDeclaredMethods()
            each = each.getSuperclass()

    # The public ones include those that an interface supplies.
    return [(handle.getName(), handle) for handle in (*lineage(owner), *owner.getMethods())]


def _member(owner: Java, name: str, handle: Java) -> Member:
    result = owner if name == CONSTRUCTOR else handle.getGenericReturnType()
    variables = (*handle.getDeclaringClass().getTypeParameters(), *handle.getTypeParameters())
    bounds = {each.getName(): read_type(each.getBounds()[0].getTypeName()) for each in variables}
    types = [
        read_type(each.getTypeName()).bounded(bounds) for each in (*handle.getGenericParameterTypes(), result)
    ]
    needs_instance = name != CONSTRUCTOR and not handle.getModifiers() & STATIC
    return Member(JavaType(owner.getName()), name, tuple(types), needs_instance, None, handle)


def _callable(member: Member, owner: Java, node: YamlNode) -> Member:
    modifiers = member.handle.getModifiers()
    # A reproducer could not call it.
    if (modifiers | owner.getModifiers()) & PRIVATE:
        raise node.error(f"{member if modifiers & PRIVATE else member.owner} is private: remove that word")
    if member.name == CONSTRUCTOR and owner.getModifiers() & ABSTRACT:
        raise node.error(f"{member.owner} is abstract: name a class that can be made")
    if not member.handle.trySetAccessible():
        raise node.error(f"the module of {member.owner} does not let {member} be called")
    hidden = [each for each in (owner, member.handle) if not each.getModifiers() & PUBLIC]
    package = owner.getPackageName() if hidden else None
    return member._replace(types=tuple(map(_loaded, member.types)), package=package)


def _loaded(kind: JavaType) -> JavaType:
    constants = None
    if kind.name not in (*PRIMITIVES, "void"):
        try:
            found = _class_named(kind.name, initialised=False).getEnumConstants()
        except java("java.lang.ClassNotFoundException"):
            # A type variable of an enclosing class, which takes any object.
            return JavaType(OBJECT, kind.dimensions, loaded=True)
        constants = None if found is None else tuple(each.name() for each in found)
    return replace(kind, arguments=tuple(map(_loaded, kind.arguments)), constants=constants, loaded=True)


def _not_found(method: Method, owner: Java, namesakes: list[Member]) -> str:
    if namesakes:
        options = ", ".join(sorted({str(each) for each in namesakes}))
        return f"{owner.getName()} has no {method}; it has {options}"
    inherited = {name for name, _ in _methods(java("java.lang.Object").class_)}
    names = sorted({name for name, _ in _methods(owner) if "$" not in name} - inherited)
    what = (
        "constructor"
        if method.name == CONSTRUCTOR
        else f"method '{method.name}'{suggestion(method.name, names)}"
    )
    return f"{owner.getName()} has no {what}"
