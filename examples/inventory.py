"""Type a space at the end of the last line, then press Tab."""
from dataclasses import dataclass


@dataclass
class Item:
    name: str
    price: float
    quantity: int


def item_names(items: list[Item]) -> list[str]:
    return [item.name for item in items]


def total_value(items: list[Item]) -> float:
    return
