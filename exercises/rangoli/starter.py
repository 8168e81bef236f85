# TODO 1: Read the size, and print the diamond. This is size 3:
#         आकार input से लो और बर्फ़ी print करो। आकार 3 ऐसा दिखता है:
#   *
#  ***
# *****
#  ***
#   *
