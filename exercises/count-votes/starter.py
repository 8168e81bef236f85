from operator import itemgetter

votes = ["Zoya", "Arjun", "Mary", "Mary", "Zoya", "Mary", "Mary"]

# TODO 1: Count the votes for each name.
#         हर नाम के वोट गिनो।
counts = {}

# TODO 2: (name, votes) tuples, with the most votes first.
#         (नाम, वोट) के tuples, सबसे ज़्यादा वोटों वाला पहले।
ranking = []

for name, count in ranking:
    print(name, count)
