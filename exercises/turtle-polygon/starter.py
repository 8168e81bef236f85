import turtle

sides = int(input("Sides? "))
# TODO 1: Draw a shape with that many sides of 60 steps. Turn left at each corner.
#         उतनी भुजाओं वाली आकृति बनाओ। हर भुजा 60 कदम की हो, और हर कोने पर बाएँ मुड़ो।
turtle.done()
