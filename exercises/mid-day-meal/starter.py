import csv


def total_plates(filename):
    total = 0
    # TODO 1: Add up the plates column. The first row is the heading.
    #         `plates` वाले column का जोड़ निकालो। पहली row heading है।
    return total


def add_day(filename, day, menu, plates):
    # TODO 2: Add one row at the end of the file.
    #         File के आख़िर में एक नई row लिखो।
    pass


print("Plates served:", total_plates("meals.csv"))
