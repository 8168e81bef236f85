import matplotlib.pyplot as plt

months = ["Jun", "Jul", "Aug", "Sep"]
pune = [160, 190, 130, 140]
patna = [140, 330, 280, 220]
# TODO 1: Draw a line for each city. Add a title, a label on the y axis, and a legend.
#         हर शहर की एक रेखा बनाओ। शीर्षक, y अक्ष का label और legend भी लगाओ।
plt.show()
