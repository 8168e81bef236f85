scores = [34, 67, 0, 112, 50, 8, 88]

# TODO 1: The runs per match.
#         प्रति मैच औसत रन।
average = 0

# TODO 2: The scores from 50 to 99.
#         50 से 99 तक के स्कोर।
fifties = []

# TODO 3: The last three scores.
#         आख़िरी तीन स्कोर।
recent = []

print("Average:", average)
print("Fifties:", fifties)
print("Last three:", recent)
