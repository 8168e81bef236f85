import matplotlib.pyplot as plt

subjects = ["Hindi", "English", "Maths", "Science"]
marks = [78, 64, 91, 70]
# TODO 1: Draw a bar for each subject. Add a title, and label both axes.
#         हर विषय का एक bar बनाओ। शीर्षक दो, और दोनों अक्षों पर label लगाओ।
plt.show()
