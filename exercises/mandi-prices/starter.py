import pandas as pd


def good_mandis(table, crop, lowest):
    # TODO 1: Return a list of the mandis that pay at least lowest for this crop.
    #         उन मंडियों की list return करो जहाँ इस फ़सल का भाव कम से कम `lowest` है।
    return []


def average_prices(table):
    # TODO 2: Return a Series with the mean price of each crop.
    #         हर फ़सल के औसत भाव की Series return करो।
    return table["price"]


prices = pd.read_csv("mandi.csv")
print(good_mandis(prices, "onion", 20))
print(average_prices(prices))
