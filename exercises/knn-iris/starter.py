from collections import Counter

import numpy as np
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

X, y = load_iris(return_X_y=True)
k = 5

# TODO 1: Split the flowers into a training set and a test set, with random_state 2000.
#         फूलों को training set और test set में बाँटो। `random_state` 2000 रखो।
X_train, X_test, y_train, y_test = X, X, y, y


def predict(rows, kinds, flower, k):
    # TODO 2: Return the commonest kind among the k rows nearest to flower.
    #         `flower` के सबसे पास की k rows में सबसे ज़्यादा आई किस्म return करो।
    return 0


# TODO 3: The fraction of the test flowers that predict names correctly.
#         Test के फूलों का वह हिस्सा जिसे `predict` सही पहचानता है।
accuracy = 0

print(f"Accuracy: {accuracy:.3f}")
