def fit_line(xs, ys):
    # TODO 1: Return the slope and the intercept of the regression line.
    #         Regression रेखा की ढाल और अंतःखंड return करो।
    return 0, 0


def predict(xs, ys, x):
    # TODO 2: Return the line's y at x, but never less than 0.
    #         x पर रेखा का y return करो। वह 0 से कम हो, तो 0 return करो।
    return 0


temperatures = [30, 32, 35, 38, 40]
kulfis = [42, 50, 66, 79, 88]
print("Slope and intercept:", fit_line(temperatures, kulfis))
print("At 42 degrees:", predict(temperatures, kulfis, 42))
