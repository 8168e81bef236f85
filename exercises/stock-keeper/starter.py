import mysql.connector

connection = mysql.connector.connect(host="localhost", user="root", passwd="", database="store")
cursor = connection.cursor()


def running_low(limit):
    # TODO 1: Return the names of the items whose stock is below limit, from A to Z.
    # जिन items का स्टॉक `limit` से कम है, उनके नाम A से Z के क्रम में return करो।
    return []


def restock(code, count):
    # TODO 2: Add count to the stock of the item with this code, and save the change.
    # इस `code` वाले item का स्टॉक `count` जितना बढ़ाओ, और बदलाव save करो।
    pass


print(running_low(10))
