import turtle

flags = int(input("Flags? "))
turtle.color("orange")
# TODO 1: Draw that many filled triangles in a row, each pointing down.
#         एक कतार में उतने रंग भरे त्रिभुज बनाओ। हर एक की नोक नीचे हो।
