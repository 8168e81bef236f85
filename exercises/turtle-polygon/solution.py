import turtle

sides = int(input("Sides? "))
for side in range(sides):
    turtle.forward(60)
    turtle.left(360 / sides)
turtle.done()
