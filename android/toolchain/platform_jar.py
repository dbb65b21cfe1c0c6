"""Makes an android.jar to compile against, from Android's own list of its API.

Debian's jar stops at API 23, but its sources of Android 14 include `core/api/current.txt`. Signatures
and constants come from there, never from memory: a wrong one would fail only on a phone. The old jar
supplies what the list leaves to other modules, such as `java.*` and Wi-Fi.

Usage: platform_jar.py CURRENT.TXT OLD.JAR NEW.JAR
"""

import re
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from zipfile import ZipFile

from class_file import ABSTRACT, FINAL, INTERFACE, PROTECTED, PUBLIC, STATIC, Class, Member, encode

MODIFIERS = {"public": PUBLIC, "protected": PROTECTED, "static": STATIC, "final": FINAL, "abstract": ABSTRACT}
PRIMITIVES = dict(zip("void boolean byte char short int long float double".split(), "VZBCSIJFD", strict=True))
ANNOTATION = re.compile(r'@(?!interface\b)[\w.]+(\(("(\\.|[^"\\])*"|[^()"]|\([^()]*\))*\))? ?')


def erased(declaration: str) -> str:
    """Drops annotations and type parameters."""
    declaration, count = ANNOTATION.sub("", declaration), 1
    while count:
        declaration, count = re.subn(r"<[^<>]*>", "", declaration)
    return declaration


def class_name(dotted: str) -> str:
    parts = dotted.split(".")
    package = list(takewhile(lambda part: part[0].islower(), parts))
    return "/".join(package or ["java", "lang"]) + "/" + "$".join(parts[len(package) :])


def descriptor(java_type: str) -> str:
    base, dimensions = re.subn(r"\[\]|\.\.\.", "", java_type.strip())
    return "[" * dimensions + PRIMITIVES.get(base, f"L{class_name(base)};")


def flags_of(words: list[str]) -> int:
    return sum(MODIFIERS.get(word, 0) for word in words)


def read_class(package: str, line: str) -> Class:
    words = erased(line).replace(",", " ").removesuffix("{").split()
    at = next(index for index, word in enumerate(words) if word in ("class", "enum", "interface", "@interface"))
    kind, name, *rest = words[at:]
    flags, parent = flags_of(words[:at]), "java/lang/Object"
    if kind.endswith("interface"):
        flags |= INTERFACE | ABSTRACT
    elif kind == "enum":
        flags, parent = flags | STATIC | FINAL, "java/lang/Enum"
    elif rest[:1] == ["extends"]:
        parent, rest = class_name(rest[1]), rest[2:]
    interfaces = [class_name(word) for word in rest if word not in ("extends", "implements")]
    return Class(flags, class_name(f"{package}.{name}"), parent, interfaces)


def read_field(line: str) -> Member:
    declaration, _, value = ANNOTATION.sub("", line).partition(" = ")
    *modifiers, java_type, name = erased(declaration).removesuffix(";").split()
    # javac inlines int and String constants, so old systems need not have them. Other fields are read at run time.
    constant: int | str | None = None
    if value and java_type == "int":
        constant = int(value.partition(";")[0])
    elif plain_text := re.match(r'"([^"\\]*)";', value):
        constant = plain_text[1]
    return Member(flags_of(modifiers), name, descriptor(java_type), constant)


def read_method(line: str, owner: Class) -> Member:
    head, parameters, *_ = re.split(r"[()]", erased(line))
    *words, name = head.split()
    flags, inputs = flags_of(words), "".join(descriptor(each) for each in parameters.split(",") if each)
    if words[0] == "ctor":
        return Member(flags, "<init>", f"({inputs})V")
    if owner.flags & INTERFACE and not {"default", "static"} & set(words):
        flags |= ABSTRACT
    return Member(flags, name, f"({inputs}){descriptor(words[-1])}")


def read_api(text: str, known: set[str]) -> Iterator[Class]:
    """A member whose type is a type parameter is left out, so that using one fails to compile."""
    package, current = "", None
    for line in map(str.strip, text.splitlines()):
        if line.startswith("package "):
            package = line.split()[-2]
        elif line.endswith("{"):
            current = read_class(package, line)
        elif current and line == "}":
            yield current
            current = None
        elif current and line:
            is_field = line.startswith(("field ", "enum_constant "))
            member = read_field(line) if is_field else read_method(line, current)
            if all(f"{name}.class" in known for name in re.findall(r"L(java/lang/\w+);", member.descriptor)):
                (current.fields if is_field else current.methods).append(member)


def main(api: Path, old_jar: Path, new_jar: Path) -> None:
    with ZipFile(old_jar) as old, ZipFile(new_jar, "w") as new:
        old_classes = {name for name in old.namelist() if name.endswith(".class")}
        classes = {declared.name: declared for declared in read_api(api.read_text(), old_classes)}
        for name, declared in classes.items():
            if outer := classes.get(name.rpartition("$")[0]):
                outer.nested.append(declared)
        for name, declared in classes.items():
            new.writestr(f"{name}.class", encode(declared))
        for name in sorted(old_classes - set(new.namelist())):
            new.writestr(name, old.read(name))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
