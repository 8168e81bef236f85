def fare(km):
    # TODO 1: Rs 30 up to 2 km, then Rs 12 for each km beyond.
    #         2 km तक 30 रुपये, फिर आगे के हर km के 12 रुपये।
    return 0


# TODO 2: Return what each person pays. night is False if it is left out.
#         हर सवारी का हिस्सा return करो। `night` न दिया जाए, तो वह False हो।
def share(km, people, night):
    return 0


print("5 km:", fare(5))
print("Each of 3, at night:", share(5, 3, True))
