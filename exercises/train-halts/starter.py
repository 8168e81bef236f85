stops = [("Mathura", 85, 87), ("Kota", 280, 290), ("Ratlam", 470, 473)]
delay = 25

# TODO 1: This stops with an error. late should have both times moved by delay.
#         यहाँ error आता है। `late` में दोनों समय `delay` जितने आगे होने चाहिए।
late = []
for stop in stops:
    stop[1] = stop[1] + delay
    late.append(stop)

# TODO 2: There are two faults here. In a tie, the earlier station should win.
#         यहाँ दो ग़लतियाँ हैं। बराबरी में पहले वाला स्टेशन चुना जाना चाहिए।
longest = ("", 0)
for station, arrives, leaves in stops:
    halt = arrives - leaves
    if halt >= longest[1]:
        longest = (station, halt)

print("New times:", late)
print("Longest halt:", longest)
