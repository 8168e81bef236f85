marks = int(input("Marks? "))
attendance = int(input("Attendance? "))

# TODO 1: A for 90 or more, B for 75 to 89, C for 33 to 74, D below 33.
#         90 या ज़्यादा पर A, 75 से 89 पर B, 33 से 74 पर C, 33 से कम पर D।
grade = "?"

# TODO 2: "Promoted" needs at least 33 marks and 75% attendance. Otherwise "Meet the teacher".
#         `Promoted` के लिए कम से कम 33 अंक और 75% हाज़िरी चाहिए। वरना `Meet the teacher`।
result = "?"

print("Grade:", grade)
print("Result:", result)
