import json
from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from pathlib import Path

LOAN_DAYS = 21
FINE_PER_DAY = 0.25


@dataclass
class Book:
    title: str
    author: str
    copies: int = 1


@dataclass
class Member:
    name: str
    email: str
    loans: dict = field(default_factory=dict)


class Library:
    def __init__(self, name):
        self.name = name
        self.books = {}
        self.members = {}

    def add_book(self, book):
        if book.title in self.books:
            self.books[book.title].copies += book.copies
            return
        self.books[book.title] = book

    def add_member(self, member):
        if member.email in self.members:
            raise ValueError("This member already exists")
        self.members[member.email] = member

    def find_by_author(self, author):
        return [book for book in self.books.values() if book.author == author]

    def lend(self, title, email, today):
        book = self.books[title]
        member = self.members[email]
        if book.copies == 0:
            raise ValueError("No copy is left")
        book.copies -= 1
        member.loans[title] = today + timedelta(days=LOAN_DAYS)
        return member.loans[title]

    def take_back(self, title, email, today):
        book = self.books[title]
        member = self.members[email]
        due = member.loans.pop(title)
        book.copies += 1
        days_late = max(0, (today - due).days)
        return days_late * FINE_PER_DAY

    def overdue(self, today):
        result = []
        for member in self.members.values():
            for title, due in member.loans.items():
                if due < today:
                    result.append((member.name, title))
        return sorted(result)


def save_books(library, path):
    rows = [asdict(book) for book in library.books.values()]
    with open(path, "w", encoding="utf-8") as file:
        json.dump(rows, file, indent=2)


def load_books(library, path):
    if not Path(path).exists():
        return
    with open(path, encoding="utf-8") as file:
        rows = json.load(file)
    for row in rows:
        library.add_book(Book(**row))


def main():
    library = Library("Riverside")
    load_books(library, "books.json")
    library.add_book(Book("Tides", "Unknown"))
    library.add_member(Member("Reader", "reader@example.org"))
    today = date.today()
    due = library.lend("Tides", "reader@example.org", today)
    print("Due on", due)
    for name, title in library.overdue(today):
        print(name, "is late with", title)
    save_books(library, "books.json")


if __name__ == "__main__":
    main()
    print("Done")
