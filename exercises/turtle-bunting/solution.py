import turtle

flags = int(input("Flags? "))
turtle.color("orange")
for flag in range(flags):
    turtle.begin_fill()
    for side in range(3):
        turtle.forward(40)
        turtle.right(120)
    turtle.end_fill()
    turtle.penup()
    turtle.forward(50)
    turtle.pendown()
