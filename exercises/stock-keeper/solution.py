import mysql.connector

connection = mysql.connector.connect(host="localhost", user="root", passwd="", database="store")
cursor = connection.cursor()


def running_low(limit):
    cursor.execute("SELECT Name FROM item WHERE Stock < %s ORDER BY Name", (limit,))
    return [row[0] for row in cursor.fetchall()]


def restock(code, count):
    cursor.execute("UPDATE item SET Stock = Stock + %s WHERE Code = %s", (count, code))
    connection.commit()


print(running_low(10))
