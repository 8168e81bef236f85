import statistics


def middle(values):
    # TODO 1: Return the median, without using statistics.median.
    #         `statistics.median` के बिना माध्यिका return करो।
    return 0


def unusual(values):
    # TODO 2: Return the values that are more than one pstdev away from the mean.
    #         वे values return करो जो माध्य से एक मानक विचलन (`pstdev`) से ज़्यादा दूर हैं।
    return []


rain = [12, 0, 8, 15, 140, 9, 5]
print("Mean:", statistics.mean(rain))
print("Median:", middle(rain))
print("Unusual:", unusual(rain))
