"""The parts of an operand, as `Operand.value` gives them. They suit a `match` statement."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Name:
    """`%r1`: a register, special register, variable, label or function."""

    name: str


@dataclass(frozen=True, slots=True)
class Integer:
    """`4` or `1 << 5`."""

    value: int


@dataclass(frozen=True, slots=True)
class Float:
    """`0f3F800000`, whose `width` is 32, or `1.5`, whose `width` is 64. `bits` decide equality."""

    value: float = field(compare=False)
    bits: int
    width: int


@dataclass(frozen=True, slots=True)
class Sink:
    """`_`: a result that is thrown away."""


@dataclass(frozen=True, slots=True)
class Vector:
    """`{%f1, %f2}`."""

    elements: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class List:
    """`(a, b)`: the results or the arguments of a call."""

    elements: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Selected:
    """`%tid.x` or `%r1.b0`: a part of a register. The selector has its dot."""

    name: str
    selector: str


@dataclass(frozen=True, slots=True)
class Offset:
    """`table+4`: a register's value or a variable's address, plus a constant."""

    base: str
    offset: int


@dataclass(frozen=True, slots=True)
class Element:
    """`table[%r0+1]`: an array element. `index` is the register, and `offset` counts elements."""

    array: str
    index: str | None
    offset: int


@dataclass(frozen=True, slots=True)
class Address:
    """`[%rd1+8]`, or with no base `[16]`."""

    base: str | None
    offset: int


@dataclass(frozen=True, slots=True)
class Not:
    """`!%p1`."""

    name: str


@dataclass(frozen=True, slots=True)
class Negated:
    """`-%r1`."""

    value: Value


Value: TypeAlias = (
    Name
    | Integer
    | Float
    | Sink
    | Vector
    | List
    | Selected
    | Offset
    | Element
    | Address
    | Not
    | Negated
)
