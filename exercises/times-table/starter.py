number = int(input("Which table? "))
total = 0

# TODO 1: Print the table from 1 to 10, in lines like   7 x 1 = 7
#         Loop से 1 से 10 तक का पहाड़ा print करो।

# TODO 2: Add each of the ten answers to total.
#         दसों जवाब `total` में जोड़ो।

print("Total:", total)
