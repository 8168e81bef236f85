import matplotlib.pyplot as plt

months = ["Jun", "Jul", "Aug", "Sep"]
pune = [160, 190, 130, 140]
patna = [140, 330, 280, 220]
plt.plot(months, pune, label="Pune")
plt.plot(months, patna, label="Patna")
plt.title("Monsoon rain")
plt.ylabel("Rain (mm)")
plt.legend()
plt.show()
