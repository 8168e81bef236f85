def to_marks(text):
    marks = int(text)
    # TODO 1: Raise ValueError unless the marks are from 0 to 100.
    #         अंक 0 से 100 तक न हों, तो ValueError raise करो।
    return marks


def good_marks(entries):
    found = []
    # TODO 2: Add the marks of each good entry to found. Skip the bad ones.
    #         हर सही entry के अंक `found` में डालो। ग़लत entries छोड़ दो।
    return found


print(good_marks(["78", "absent", "91", "140", "0"]))
