"""Writes a Java class file that only declares: enough to compile against, and nothing to run."""

import struct
from dataclasses import dataclass, field

JAVA_8 = 52
PUBLIC, PROTECTED, STATIC, FINAL, INTERFACE, ABSTRACT = 0x1, 0x4, 0x8, 0x10, 0x200, 0x400


@dataclass
class Member:
    """A field or a method."""

    flags: int
    name: str
    descriptor: str
    constant: int | str | None = None


@dataclass
class Class:
    """A class or an interface. Names are spelt as in class files: `android/view/WindowInsets$Type`."""

    flags: int
    name: str
    parent: str
    interfaces: list[str]
    fields: list[Member] = field(default_factory=list)
    methods: list[Member] = field(default_factory=list)
    nested: list["Class"] = field(default_factory=list)


def shorts(*numbers: int) -> bytes:
    return struct.pack(f">{len(numbers)}H", *numbers)


def counted(items: list[bytes]) -> bytes:
    return shorts(len(items)) + b"".join(items)


class ConstantPool:
    """Numbers the names and values of one class, from 1."""

    def __init__(self) -> None:
        self.entries: dict[bytes, int] = {}

    def entry(self, tag: int, data: bytes) -> int:
        return self.entries.setdefault(bytes([tag]) + data, len(self.entries) + 1)

    def text(self, text: str) -> int:
        return self.entry(1, shorts(len(text.encode())) + text.encode())

    def class_named(self, name: str) -> int:
        return self.entry(7, shorts(self.text(name)))

    def constant(self, value: int | str) -> int:
        if isinstance(value, int):
            return self.entry(3, struct.pack(">i", value))
        return self.entry(8, shorts(self.text(value)))

    def attribute(self, name: str, data: bytes) -> bytes:
        return struct.pack(">HI", self.text(name), len(data)) + data


def encode(declared: Class) -> bytes:
    pool = ConstantPool()

    def member(member: Member) -> bytes:
        constants = [] if member.constant is None else [shorts(pool.constant(member.constant))]
        attributes = [pool.attribute("ConstantValue", constant) for constant in constants]
        return shorts(member.flags, pool.text(member.name), pool.text(member.descriptor)) + counted(attributes)

    def nesting(inner: Class) -> bytes:
        outer, _, name = inner.name.rpartition("$")
        return shorts(pool.class_named(inner.name), pool.class_named(outer), pool.text(name), inner.flags)

    flags = declared.flags & ~(STATIC | PROTECTED)
    nested = [inner for inner in [declared, *declared.nested] if "$" in inner.name]
    body = shorts(flags, pool.class_named(declared.name), pool.class_named(declared.parent))
    body += counted([shorts(pool.class_named(name)) for name in declared.interfaces])
    body += counted([member(each) for each in declared.fields]) + counted([member(each) for each in declared.methods])
    body += counted([pool.attribute("InnerClasses", counted([nesting(inner) for inner in nested]))])
    return b"\xca\xfe\xba\xbe" + shorts(0, JAVA_8, len(pool.entries) + 1) + b"".join(pool.entries) + body
