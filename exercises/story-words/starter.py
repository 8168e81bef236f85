def count_word(filename, word):
    # TODO 1: Return how many times word occurs in the file, whatever the capitals.
    #         Return करो कि `word` file में कितनी बार आया है, capital हो या small।
    return 0


def copy_lines(source, target, letter):
    # TODO 2: Write to target the lines of source that start with letter.
    #         `source` की जो lines `letter` से शुरू होती हैं, उन्हें `target` में लिखो।
    pass


print("crow:", count_word("crow.txt", "crow"))
