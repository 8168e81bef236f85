from operator import itemgetter

import numpy as np


def distances(point, data):
    # TODO 1: Return an array of the distances from point to each row of data.
    #         `point` से `data` की हर row की दूरी का array return करो।
    return np.zeros(data.shape[0])


def classify(point, data, labels, k):
    # TODO 2: Return the commonest label among the k nearest rows.
    #         सबसे पास की k rows में सबसे ज़्यादा आया label return करो।
    return "?"


known = np.array([[1.0, 1.1], [1.0, 1.0], [0, 0], [0, 0.1]])
known_labels = ["A", "A", "B", "B"]
print(classify([0, 0], known, known_labels, 3))
