name = "Meera Nair"
standard = 9
section = "B"
roll = 27

# TODO 1: Print the line   Name: Meera Nair
#         नाम वाली line print करो।

# TODO 2: Print the line   Class: 9-B
#         कक्षा वाली line print करो।

print("Roll number:", roll)
