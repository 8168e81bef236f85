units = int(input("Units used? "))

# TODO 1: This charges every unit at the highest rate reached. Each slab has its own rate.
#         यहाँ सारी यूनिटों पर सबसे ऊँची दर लग रही है। हर स्लैब की अपनी दर होनी चाहिए।
if units <= 100:
    charge = units * 3
elif units <= 200:
    charge = units * 5
else:
    charge = units * 8

# TODO 2: The wrong homes are paying the rent.
#         किराया ग़लत घरों से लिया जा रहा है।
bill = charge
if units < 30:
    bill = charge + 50

print("Charge:", charge)
print("Bill:", bill)
