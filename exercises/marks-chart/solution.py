import matplotlib.pyplot as plt

subjects = ["Hindi", "English", "Maths", "Science"]
marks = [78, 64, 91, 70]
plt.bar(subjects, marks)
plt.title("Asha's marks")
plt.xlabel("Subject")
plt.ylabel("Marks")
plt.show()
