samosas = int(input("How many samosas? "))

# TODO 1: Ask how many teas, and keep the answer as a number.
#         पूछो कि कितनी चाय चाहिए, और जवाब को संख्या बनाकर रखो।
teas = 0

# TODO 2: A samosa costs Rs 15 and a tea Rs 10.
#         समोसा 15 रुपये का है और चाय 10 की।
total = 0

# TODO 3: 4 friends share the bill equally.
#         4 दोस्त बिल बराबर-बराबर बाँटते हैं।
share = 0

print("Total:", total)
print("Each pays:", share)
