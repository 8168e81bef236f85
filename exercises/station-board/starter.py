number = 12951
city = "New Delhi"
hour = 16
minute = 35
platform = 3

# TODO 1: This should show   Train 12951 to New Delhi
#         यहाँ ट्रेन का नंबर और शहर का नाम दिखना चाहिए।
print("Train number to city")

# TODO 2: These should make one line:   Leaves at 16:35 from platform 3
#         इन तीनों से मिलकर एक ही line बननी चाहिए।
print("Leaves at")
print(hour, minute)
print("from platform", platform)
