# Each row: [weight in grams, sweetness from 0 to 10]. None marks a missing value.
# हर row: [वज़न ग्राम में, मिठास 0 से 10 तक]। जहाँ value गायब है, वहाँ None लिखा है।
mangoes = [[200, 6], [None, 9], [350, 8], [400, None], [250, 0], [300, 10]]


def complete_rows(rows):
    # TODO 1: Some rows with a missing value still get through. Stop them.
    #         कुछ अधूरी rows अब भी बची रह जाती हैं। उन्हें भी हटाओ।
    kept = []
    for row in rows:
        if row[0] is not None:
            kept.append(row)
    return kept


def min_max(values):
    # TODO 2: The smallest should become 0 and the largest 1. If all are equal, each becomes 0.
    #         सबसे छोटी value 0 बने और सबसे बड़ी 1। सब बराबर हों, तो हर एक 0 बने।
    low = min(values)
    high = max(values)
    return [v - low / high for v in values]


clean = complete_rows(mangoes)
print("Rows kept:", len(clean))
print("Weight:", min_max([row[0] for row in clean]))
print("Sweetness:", min_max([row[1] for row in clean]))
