import pickle


def save_books(filename, books):
    with open(filename, "wb") as file:
        for book in books:
            pickle.dump(book, file)


def read_books(filename):
    # TODO 1: This reads only the first book.
    #         यह सिर्फ़ पहली किताब पढ़ता है।
    books = []
    with open(filename, "rb") as file:
        books.append(pickle.load(file))
    return books


def lend(filename, title):
    # TODO 2: The file never changes, and a book with no copies can be lent.
    #         File कभी बदलती नहीं, और वह किताब भी जारी हो जाती है जिसकी कोई प्रति नहीं बची।
    books = read_books(filename)
    for book in books:
        if book["title"] == title:
            book["copies"] -= 1
            return True
    return False


save_books("library.dat", [
    {"title": "Godan", "copies": 2},
    {"title": "Gitanjali", "copies": 0},
    {"title": "Malgudi Days", "copies": 5},
])
print(read_books("library.dat"))
