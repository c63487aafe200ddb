"""A file to try Pushdown on. Go to the end of the last line and type a space, then press Tab to accept."""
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
