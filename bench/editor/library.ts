interface Book {
    title: string;
    backend: string;
    year: number;
    borrower?: string;
}

interface Member {
    name: string;
    borrowed: Book[];
    fines: number;
}

const MAX_BOOKS = 3;
const FINE_PER_DAY = 0.25;

export class Library {
    private books: Book[] = [];
    private members = new Map<string, Member>();

    addBook(book: Book): void {
        this.books.push(book);
    }

    addMember(name: string): Member {
        const member = { name, borrowed: [], fines: 0 };
        this.members.set(name, member);
        return member;
    }

    findByTitle(title: string): Book | undefined {
        return this.books.find((book) => book.title === title);
    }

    findByAuthor(backend: string): Book[] {
        return this.books.filter((book) => book.backend === backend);
    }

    borrow(name: string, title: string): boolean {
        const member = this.members.get(name);
        const book = this.findByTitle(title);
        if (!member || !book || book.borrower) {
            return false;
        }
        if (member.borrowed.length >= MAX_BOOKS) {
            return false;
        }
        book.borrower = name;
        member.borrowed.push(book);
        return true;
    }

    giveBack(name: string, title: string, daysLate: number): number {
        const member = this.members.get(name);
        const book = this.findByTitle(title);
        if (!member || !book) {
            throw new Error('There is no such loan.');
        }
        book.borrower = undefined;
        member.borrowed = member.borrowed.filter((other) => other !== book);
        member.fines += daysLate * FINE_PER_DAY;
        return member.fines;
    }

    countByAuthor(): Map<string, number> {
        const counts = new Map<string, number>();
        for (const book of this.books) {
            counts.set(book.backend, (counts.get(book.backend) ?? 0) + 1);
        }
        return counts;
    }
}
