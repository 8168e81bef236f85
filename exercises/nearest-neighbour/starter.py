import math

# Each row: [hours of study, hours of sleep, result]. None marks a missing value.
# हर row: [पढ़ाई के घंटे, नींद के घंटे, नतीजा]। जहाँ value गायब है, वहाँ None लिखा है।
students = [
    [1, 4, "Fail"],
    [2, 5, "Fail"],
    [None, 6, "Fail"],
    [6, 7, "Pass"],
    [7, 8, "Pass"],
    [5, None, "Pass"],
]

# TODO 1: clean should hold only the rows of students that have no missing value.
#         `students` की जो rows पूरी भरी हैं, बस वही `clean` में आनी चाहिए।
clean = students


def distance(a, b):
    # TODO 2: Return the straight-line distance from a to b. Use their first two numbers.
    #         a से b तक की सीधी दूरी return करो। दोनों की पहली दो संख्याएँ काम में लो।
    return 0


new_student = [5, 7]
closest = min(clean, key=lambda row: distance(new_student, row))
print("Rows used:", len(clean))
print("Closest row:", closest)
print("Prediction:", closest[2])
