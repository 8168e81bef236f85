import numpy as np


def with_grace(marks, grace):
    # TODO 1: Return the marks with the row grace added to every row.
    #         हर row में `grace` वाली row जोड़कर नए अंक return करो।
    return marks


def totals(marks):
    # TODO 2: Return each pupil's total.
    #         हर बच्चे के कुल अंक return करो।
    return marks


def weakest(marks, k):
    # TODO 3: Return the row numbers of the k lowest totals, lowest first.
    #         सबसे कम कुल अंकों वाली k rows के नंबर return करो, सबसे कम वाली पहले।
    return marks


# Columns: maths, science, Hindi
test = np.array([[62, 70, 81], [30, 45, 58], [88, 91, 79], [41, 31, 50]])
print(with_grace(test, np.array([3, 2, 0])))
print("Totals:", totals(test))
print("Need help:", weakest(test, 2))
